// Starts the gadget, whether it came as a site gadget or by a line in common.js.

function start() {
  // An editor may have installed it both ways.
  if (mw.libs.wikiglean) {
    return;
  }
  mw.libs.wikiglean = { server: SERVER };
  const modules = [
    'mediawiki.api',
    'mediawiki.language',
    'mediawiki.storage',
    'mediawiki.user',
    'mediawiki.util',
  ];
  $.when(mw.loader.using(modules), $.ready).then(() => {
    chooseLanguages(mw.language.getFallbackLanguageChain());
    recallLogin();
    const panel = new Panel(currentItem());
    addNextLink(panel);
    if (panel.item) {
      panel.load();
      mw.hook('wikibase.statement.saved').add(() => panel.refresh());
      mw.hook('wikibase.statement.removed').add(() => panel.refresh());
    }
  });
}

/** Diffs and old revisions have an entity id too, but are no place to edit. */
function currentItem() {
  const id = mw.config.get('wbEntityId');
  return mw.config.get('wbIsEditView') && /^Q\d+$/.test(id) ? id : null;
}

function addNextLink(panel) {
  const entry = mw.util.addPortletLink('p-tb', '#', msg('next-link'), 't-wikiglean');
  $(entry).on('click', (event) => {
    event.preventDefault();
    panel.next();
  });
}
