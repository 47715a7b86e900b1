// A statement in words. `wikiUrl` comes from the gadget or from the pages.

function termLink({ id, label }) {
  return link(wikiUrl({ title: `Special:EntityPage/${id}` }), label, id);
}

function renderValue({ id, text, url }) {
  return id ? termLink({ id, label: text }) : link(url, text);
}

/** Qualifiers, or the parts of a reference. */
function renderSnaks(snaks) {
  return (
    snaks.length > 0 &&
    el(
      'dl.wg-snaks',
      {},
      snaks.map((snak) => [
        el('dt', {}, termLink(snak.property)),
        el('dd', {}, renderValue(snak.value)),
      ])
    )
  );
}

function renderStatement(statement) {
  return [el('div.wg-value', {}, renderValue(statement.value)), renderSnaks(statement.qualifiers)];
}

/** The suggested statement, beside the item's own where the two differ. */
function renderComparison(card) {
  if (!card.present || card.outcome === 'reference') {
    return el('div', {}, renderStatement(card.statement));
  }
  const side = (key, statement) =>
    el(`div.wg-${key}`, {}, el('div.wg-small', {}, msg(key)), renderStatement(statement));
  return el(
    'div.wg-comparison',
    {},
    side('suggested', card.statement),
    side('present', card.present)
  );
}

/** The outcome, and the confidence unless it is only what an imported file claims. */
function renderAssessment(card) {
  const { outcome, references } = card;
  const isMeasured = references.some(({ evidence }) => evidence.reader !== 'import');
  return el(
    'div.wg-assessment',
    {},
    el(
      `span.wg-chip.wg-chip--${outcome}`,
      { title: msg(`outcome-${outcome}-help`) },
      msg(`outcome-${outcome}`)
    ),
    isMeasured && el('span.wg-small', {}, msg('confidence', formatConfidence(card)))
  );
}

/** Rounded down and never 100%, so that it promises no more than was measured. */
function formatConfidence({ confidence }) {
  return formatShare(Math.min(99, Math.floor(confidence * 100 + 1e-9)) / 100);
}

/** One line of plain text, for a screen reader or a status line. */
function summarise({ item, statement }) {
  return msg('summary', item.label, statement.property.label, statement.value.text);
}
