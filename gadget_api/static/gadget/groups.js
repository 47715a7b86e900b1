// The order of the cards in the panel, and which of them are folded away.

/** Best first. */
const KINDS = ['checked', 'unchecked', 'provenance', 'none'];

/** Those with a checked outside source, and then the rest, folded under a label that says why. */
function groupBySource(views) {
  const tier = ({ card }) => KINDS.find((kind) => card.references.map(kindOf).includes(kind));
  const ofTier = (kind) => views.filter((view) => tier(view) === kind);
  return [
    ofTier('checked').map((view) => view.node),
    KINDS.slice(1).map((kind) =>
      fold(msg(`gadget-fold-${kind}`), msg(`gadget-fold-${kind}-help`), ofTier(kind))
    ),
  ];
}

function fold(label, help, views) {
  return (
    views.length > 0 &&
    el(
      'details.wg-fold',
      {},
      el('summary', {}, msg('with-count', label, formatCount(views.length))),
      help && el('p.wg-small', {}, help),
      views.map((view) => view.node)
    )
  );
}
