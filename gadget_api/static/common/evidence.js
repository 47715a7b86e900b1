// What an editor checks a suggestion by: its source, and the row or passage that states it.

const FRAGMENT_WORDS = 4;

/** `control` is a button that acts on this reference alone. */
function renderReference(reference, control) {
  const { evidence } = reference;
  const shown = !reference.rejected;
  return el(`div.wg-reference.wg-reference--${shown ? reference.kind : 'rejected'}`, {},
    el('div.wg-source', {},
      el('span.wg-kind', {}, msg(shown ? `kind-${reference.kind}` : 'kind-rejected')),
      sourceLink(reference),
      el('bdi.wg-small', {}, whereabouts(reference)),
      control),
    shown && evidence.cells.length > 0 && renderRow(evidence),
    shown && evidence.passage.length > 0 && renderPassage(evidence.passage));
}

function sourceLink(reference) {
  const name = reference.title || reference.evidence.page || reference.source;
  return link(spotUrl(reference), name, msg('open-source'));
}

function whereabouts({ source, evidence }) {
  return [source].concat(evidence.headings).filter(Boolean).join(' › ');
}

/** A text fragment makes the browser scroll to the passage; failing that, to the anchor. */
function spotUrl({ url, evidence }) {
  const spot = evidence.url || url;
  const words = evidence.passage.map((piece) => piece.text).join('').match(/\S+/g);
  if (!spot || !words || spot.includes(':~:')) {
    return spot;
  }
  const isLong = words.length > 2 * FRAGMENT_WORDS;
  const ends = isLong ? [words.slice(0, FRAGMENT_WORDS), words.slice(-FRAGMENT_WORDS)] : [words];
  const text = ends.map((end) => encodeURIComponent(end.join(' ')).replace(/-/g, '%2D')).join(',');
  return `${spot}${spot.includes('#') ? '' : '#'}:~:text=${text}`;
}

function renderPassage(pieces) {
  return el('blockquote.wg-passage', { dir: 'auto' },
    pieces.map(({ text, marked }) => (marked ? el('mark', {}, text) : text)));
}

function renderRow(evidence) {
  return scrollingTable('table.wg-row', msg('row'), headerCells(evidence), el('tr', {}, rowCells(evidence)));
}

function headerCells({ header }) {
  return header.map((text) => columnHeader(el('bdi', {}, text)));
}

function rowCells(evidence) {
  return evidence.cells.map((text, column) => {
    let selector = column === evidence.subject_column ? 'strong' : 'span';
    if (column === evidence.value_column) {
      selector = 'mark';
    } else if (evidence.qualifier_columns.includes(column)) {
      selector = 'mark.wg-qualifier';
    }
    return el('td.wg-cell', { dir: 'auto' }, text && el(selector, {}, text));
  });
}

/** The references that accepting would save: the outside ones or, failing those, one wiki page. */
function renderCited(references) {
  const kept = references.filter((reference) => !reference.rejected && reference.parts.length);
  const outside = kept.filter((reference) => reference.kind !== 'provenance');
  const cited = outside.length ? outside : kept.slice(0, 1);
  return cited.length > 0 && el('details.wg-cited', {},
    el('summary', {}, msg('cited')),
    cited.map((reference) => renderSnaks(reference.parts)));
}
