// "Find a source", for the item's statements that have no outside reference.

const POLL_MS = 1500;

/** Lists them in the panel. The server reads the wiki for this, so it is done only when asked. */
function listUnsourced(panel) {
  const say = (...content) => {
    fill(panel.unsourced, content);
    return panel.appear();
  };
  say(notice('notice', msg('gadget-sources-loading')))
    .then(() => server.post(`items/${panel.item}/unsourced`))
    .then(({ statements }) => {
      const rows = statements.map((listed) => unsourcedRow(listed, panel));
      const title = msg('with-count', msg('gadget-sources-title'), formatCount(rows.length));
      const list = el('details.wg-fold', { open: '' }, el('summary', {}, title), rows);
      return say(rows.length ? list : notice('notice', msg('gadget-sources-none')));
    })
    .catch((failure) => say(failureNotice(failure)))
    .then(() => panel.unsourced.focus());
}

function unsourcedRow({ id, statement }, panel) {
  const status = el('div.wg-search', { role: 'status' });
  const find = () => {
    if (status.dataset.state === 'waiting') {
      return;
    }
    const show = (state, content) => {
      status.dataset.state = state;
      fill(status, content);
    };
    show('waiting', notice('notice', msg('gadget-search-waiting')));
    server
      .post(`items/${panel.item}/searches`, { statement: id })
      .then(searchEnded)
      .then(({ state, detail }) => {
        const kind = { found: 'success', refuted: 'warning', failed: 'error' }[state] || 'notice';
        show(state, notice(kind, msg(`gadget-search-${state}`, detail)));
        if (state === 'found') {
          panel.unfold();
          panel.load();
        }
      })
      .catch((failure) => show('failed', failureNotice(failure, find)));
  };
  return el(
    'div.wg-unsourced',
    {},
    termLink(statement.property),
    el('div', {}, renderStatement(statement)),
    button(msg('gadget-search'), find),
    status
  );
}

function searchEnded(search) {
  if (search.state !== 'waiting') {
    return search;
  }
  return new Promise((resolve) => setTimeout(resolve, POLL_MS))
    .then(() => server.get(`searches/${search.id}`))
    .then(searchEnded);
}
