// What an editor checks a suggestion by: its source, and the row or passage that states it.

const FRAGMENT_WORDS = 4;
const LONG_CELL = 80;

function kindOf({ kind, source, rejected }) {
  if (rejected) {
    return 'rejected';
  }
  return source === 'none' ? 'none' : kind;
}

/** `control` is a button that acts on this reference alone. */
function renderReference(reference, control) {
  const { evidence } = reference;
  const shown = !reference.rejected;
  return el(
    `div.wg-reference.wg-reference--${kindOf(reference)}`,
    {},
    el(
      'div.wg-source',
      {},
      el('span.wg-kind', {}, msg(`kind-${kindOf(reference)}`)),
      sourceLink(reference),
      el('bdi.wg-small', {}, whereabouts(reference)),
      control
    ),
    shown && evidence.cells.length > 0 && renderRow(evidence),
    shown && !isPassageInRow(evidence) && renderPassage(evidence.passage)
  );
}

function sourceLink(reference) {
  const untitled = reference.kind === 'checked' ? reference.url : reference.evidence.page;
  const name = reference.title || untitled || reference.source;
  return link(spotUrl(reference), name, msg('open-source'));
}

function whereabouts({ kind, source, evidence }) {
  const host = kind === 'provenance' && evidence.url && evidence.url.split('/')[2];
  return [host || (source !== 'none' && source)]
    .concat(evidence.headings)
    .filter(Boolean)
    .join(' › ');
}

/** A text fragment makes the browser scroll to the passage; failing that, to the anchor. */
function spotUrl({ url, evidence }) {
  const spot = evidence.url || url;
  const words = passageText(evidence).match(/\S+/g);
  if (!spot || !words || spot.includes(':~:')) {
    return spot;
  }
  const isLong = words.length > 2 * FRAGMENT_WORDS;
  const ends = isLong ? [words.slice(0, FRAGMENT_WORDS), words.slice(-FRAGMENT_WORDS)] : [words];
  const text = ends.map((end) => encodeURIComponent(end.join(' ')).replace(/-/g, '%2D')).join(',');
  return `${spot}${spot.includes('#') ? '' : '#'}:~:text=${text}`;
}

function renderPassage(pieces) {
  return (
    pieces.length > 0 &&
    el(
      'blockquote.wg-passage',
      { dir: 'auto' },
      pieces.map(({ text, marked }) => (marked ? el('mark', {}, text) : text))
    )
  );
}

function renderRow(evidence) {
  const cells = rowCells(evidence);
  const frame = scrollingTable(
    'table.wg-row',
    msg('row'),
    headerCells(evidence),
    el('tr', {}, cells)
  );
  const valueCell = cells[evidence.value_column];
  if (valueCell) {
    new ResizeObserver(() => scrollSidewaysTo(valueCell, frame)).observe(frame);
  }
  return frame;
}

/** In a wide row, the value must not be the part that is out of sight. */
function scrollSidewaysTo(cell, frame) {
  const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollLeft += Math.max(0, inner.right - outer.right) + Math.min(0, inner.left - outer.left);
}

/** Where a cell lists many things, the passage shows which of them is meant. */
function isPassageInRow(evidence) {
  const [cell = '', passage] = [evidence.cells[evidence.value_column], passageText(evidence)];
  return passage !== '' && (cell === passage || cell.length > LONG_CELL);
}

function passageText({ passage }) {
  return passage.map((piece) => piece.text).join('');
}

function headerCells({ header }) {
  return header.map((text) => columnHeader(el('bdi', {}, text)));
}

function rowCells(evidence) {
  return evidence.cells.map((text, column) => {
    if (column === evidence.value_column && isPassageInRow(evidence)) {
      return el('td', {}, renderPassage(evidence.passage));
    }
    const content = text && el(cellMarkup(evidence, column), {}, text);
    return el(
      'td',
      { dir: 'auto' },
      text.length > LONG_CELL ? el('div.wg-long', { title: text }, content) : content
    );
  });
}

function cellMarkup(evidence, column) {
  if (column === evidence.value_column) {
    return 'mark';
  }
  if (evidence.qualifier_columns.includes(column)) {
    return 'mark.wg-qualifier';
  }
  return column === evidence.subject_column ? 'strong' : 'span';
}

/** What an edit may cite: the outside references or, failing those, one wiki page. */
function renderCited(references) {
  const usable = references.filter((reference) => !reference.rejected && reference.parts.length);
  const outside = usable.filter((reference) => reference.kind !== 'provenance');
  const cited = outside.length ? outside : usable.slice(0, 1);
  return (
    cited.length > 0 &&
    el(
      'details.wg-cited',
      {},
      el('summary', {}, msg('cited')),
      cited.map((reference) => renderSnaks(reference.parts))
    )
  );
}
