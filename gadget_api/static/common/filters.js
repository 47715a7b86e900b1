// Choosing which suggestions to see. Filters are a plain object of the API's query parameters.

const FACETS = ['run', 'page', 'property', 'source', 'outcome', 'reader'];

/** A labelled select. `choices` are pairs of value and text. */
function selectField(name, label, choices, chosen, change) {
  const isMissing = chosen && !choices.some(([value]) => value === chosen);
  const options = (isMissing ? choices.concat([[chosen, chosen]]) : choices).map(([value, text]) =>
    el('option', { value, selected: value === chosen }, text)
  );
  return el(
    'label.wg-field',
    {},
    el('span', {}, label),
    el('select.cdx-select', { name, change: (event) => change(event.target.value) }, options)
  );
}

function facetChoices(facets, name) {
  return facets[name].map(({ value, label, count }) => {
    const text = name === 'outcome' ? msg(`outcome-${value}`) : label;
    return [value, msg('with-count', text, formatCount(count))];
  });
}

/** The fields for `filters`, which they change in place before they call `changed`. */
function filterFields(facets, filters, changed, more = []) {
  const field = ([name, choices]) =>
    selectField(name, msg(`filter-${name}`), choices, filters[name], (value) => {
      if (value) {
        filters[name] = value;
      } else {
        delete filters[name];
      }
      changed();
    });
  const any = [['', msg('filter-any')]];
  return FACETS.map((name) => [name, any.concat(facetChoices(facets, name))])
    .concat([['sourced', any.concat([['true', msg('kind-checked')]])]], more)
    .map(field);
}
