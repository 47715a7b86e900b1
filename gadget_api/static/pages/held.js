// Groups that a few rejections have pulled out of the queue, for someone to look at.

function showHeld(main) {
  const headers = ['pages-held-group', 'state-rejected', 'pages-held-kept', 'state-held'];
  return server
    .get('holds')
    .then(({ holds }) =>
      main.append(
        el('p.wg-prose', {}, msg('pages-held-help')),
        holds.length
          ? scrollingTable(
              'table.wg-grid',
              msg('pages-held'),
              headers.map((key) => columnHeader(msg(key))).concat(el('td', {})),
              holds.map(heldRow)
            )
          : notice('notice', msg('pages-held-none'))
      )
    );
}

function heldRow({ id, names, filters, rejected, kept, held }) {
  const look = (state, count) =>
    el('a', { href: pageUrl('queue', Object.assign({ state }, filters)) }, formatCount(count));
  const outcome = el('div', {});
  const release = button(msg('pages-held-release'), () =>
    server.post(`holds/${id}/release`).then(
      ({ released }) => {
        release.remove();
        announce(fill(outcome, msg('pages-held-released', formatCount(released))).textContent);
      },
      (failure) => fill(outcome, failureNotice(failure))
    )
  );
  return el(
    'tr',
    {},
    el('th', { scope: 'row' }, el('bdi', {}, names.filter(Boolean).join(' › '))),
    el('td', {}, look('rejected', rejected)),
    el('td', {}, formatCount(kept)),
    el('td', {}, look('held', held)),
    el('td', {}, release, outcome)
  );
}
