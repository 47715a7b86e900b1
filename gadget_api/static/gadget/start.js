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
    addToolLink(msg('next-link'), 't-wikiglean', () => panel.next());
    if (panel.item) {
      addToolLink(msg('gadget-sources-link'), 't-wikiglean-sources', () => listUnsourced(panel));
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

function addToolLink(label, id, act) {
  const entry = mw.util.addPortletLink('p-tb', '#', label, id);
  $(entry).on('click', (event) => {
    event.preventDefault();
    act();
  });
}
