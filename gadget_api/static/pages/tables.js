// A whole table's suggestions at once, in one block for each column and property.

const BATCH_SIZE = 200;

function showTables(main) {
  const filters = filtersInAddress();
  const fields = el('div.wg-filters', {});
  const blocks = el('div', {});
  const choose = (chosen) => location.assign(pageUrl('tables', chosen));
  const orFirst = (facets, name) => filters[name] || (facets[name][0] || {}).value;
  main.append(fields, blocks);
  return server
    .get('facets')
    .then((facets) => {
      filters.page = orFirst(facets, 'page');
      return filters.page ? server.get('facets', { page: filters.page }) : facets;
    })
    .then((facets) => {
      const { page } = filters;
      const group = orFirst(facets, 'group') || '';
      if (!page) {
        return [];
      }
      fill(
        fields,
        selectField('page', msg('filter-page'), facetChoices(facets, 'page'), page, (value) =>
          choose({ page: value })
        ),
        selectField('group', msg('filter-group'), facetChoices(facets, 'group'), group, (value) =>
          choose({ page, group: value })
        ),
        el('a', { href: pageUrl('mappings', { page, group }) }, msg('pages-mapping-check'))
      );
      return allCards({ page, group, limit: BATCH_SIZE }).then((cards) =>
        byColumn(cards, page, group)
      );
    })
    .then((columns) =>
      fill(
        blocks,
        columns.length
          ? columns.map((rows) => new ColumnBlock(rows).node)
          : notice('notice', msg('pages-empty'))
      )
    );
}

function allCards(query, cards = []) {
  return server.get('suggestions', query).then(({ suggestions, next }) => {
    cards.push(...suggestions);
    return next ? allCards(Object.assign({}, query, { after: next }), cards) : cards;
  });
}

/** Each card with its evidence from this table, in groups that stand or fall together. */
function byColumn(cards, page, group) {
  const columns = new Map();
  cards.forEach((card) => {
    const all = card.references.map((reference) => reference.evidence);
    const evidence = all.find((each) => each.page === page && each.group === group) || all[0];
    const key = JSON.stringify([
      card.statement.property.id,
      evidence.subject_column,
      evidence.value_column,
      evidence.header,
    ]);
    if (!columns.has(key)) {
      columns.set(key, []);
    }
    columns.get(key).push({ card, evidence });
  });
  const byItem = (a, b) => a.card.item.label.localeCompare(b.card.item.label, locale.chain[0]);
  return Array.from(columns.values())
    .sort((a, b) => b.length - a.length)
    .map((rows) => rows.sort(byItem));
}
