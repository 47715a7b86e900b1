// How to install the gadget, with this server's address filled in.

function showInstall(main) {
  const script = `${SERVER}gadget.js`;
  const wikiPage = (title) => el('p', {}, link(wikiUrl({ title, action: 'edit' }), title));
  const code = (text) => el('pre', { tabindex: 0 }, el('code', {}, text));
  main.append(
    el(
      'div.wg-prose',
      {},
      el('p', {}, msg('pages-install-intro')),
      session.offline && notice('warning', msg('pages-install-offline', session.offline)),
      el('h2', {}, msg('pages-install-user')),
      el('p', {}, msg('pages-install-user-help')),
      wikiPage('Special:MyPage/common.js'),
      code(`mw.loader.load( '${script}' );`),
      el('p', {}, msg('pages-install-then', msg('next-link'))),
      el('h2', {}, msg('pages-install-site')),
      el('p', {}, msg('pages-install-site-help')),
      el(
        'p',
        {},
        link(script, script),
        ' → ',
        link(wikiUrl({ title: 'MediaWiki:Gadget-wikiglean.js' }), 'MediaWiki:Gadget-wikiglean.js')
      ),
      wikiPage('MediaWiki:Gadgets-definition'),
      code('* wikiglean[ResourceLoader]|wikiglean.js')
    )
  );
}
