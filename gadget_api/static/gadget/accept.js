// Accepting: the server plans one edit against the live item, the editor's browser sends it.

const PLANS_AT_MOST = 3;
const BATCH_SECONDS = 24 * 60 * 60;

let lastAcceptance = Promise.resolve();

/** Resolves to the card as it then is. Acceptances take turns, so each sees the one before. */
function accept(card) {
  if (!mw.user.isNamed()) {
    return Promise.reject(new Failure('logged-out'));
  }
  const acceptance = lastAcceptance.then(() => planAndSend(card, PLANS_AT_MOST));
  lastAcceptance = acceptance.catch(() => {});
  return acceptance;
}

/** A plan is never sent twice. After a lost reply, the next plan finds the edit on the item. */
function planAndSend(card, plansLeft) {
  const wanted = { basis: card.basis, batch: todaysBatch() };
  return server.post(`suggestions/${card.id}/edit`, wanted).then(({ edit, suggestion }) => {
    if (!edit) {
      return suggestion;
    }
    return sendEdit(edit).then(
      (revision) => report(suggestion, revision),
      (failure) => {
        if (failure.code === 'stale' && plansLeft > 1) {
          return planAndSend(card, plansLeft - 1);
        }
        throw failure;
      }
    );
  });
}

/** EditGroups can undo a batch as a whole, and takes each to be one user's. */
function todaysBatch() {
  const key = `wikiglean-batch ${mw.user.getName()}`;
  if (!mw.storage.get(key)) {
    mw.storage.set(key, mw.user.generateRandomSessionId(), BATCH_SECONDS);
  }
  return mw.storage.get(key) || undefined;
}

/** The edit is saved even if the report fails; the item's next recheck will find it. */
function report(card, revision) {
  const decision = { user: mw.user.getName(), revision };
  return server
    .post(`suggestions/${card.id}/acceptance`, { revision })
    .catch(() => Object.assign({}, card, { state: 'accepted', decision }));
}
