// The suggestions from one column of a table, to be approved or rejected together.

class ColumnBlock {
  /** `rows` are cards, each with its evidence from the table. */
  constructor(rows) {
    const { card, evidence } = rows[0];
    const title = card.statement.property.label;
    const column = evidence.header[evidence.value_column];
    this.rows = new Map(rows.map((row) => [row.card.id, new TableRow(row, () => this.update())]));
    this.all = el('input', {
      type: 'checkbox',
      'aria-label': msg('pages-select-all'),
      change: () => this.selectAll(),
    });
    this.reason = '';
    this.toolbar = el('div.wg-actions', {});
    this.message = el('div', {});
    const headers = [
      this.all,
      msg('pages-item'),
      title,
      msg('filter-outcome'),
      msg('filter-source'),
    ];
    this.node = el(
      'section.wg-block',
      { tabindex: -1 },
      el(
        'h2',
        {},
        termLink(card.statement.property),
        ' ',
        el(
          'span.wg-small',
          {},
          link(evidence.url, column ? msg('pages-from-column', column) : evidence.page)
        )
      ),
      scrollingTable(
        'table.wg-grid',
        title,
        headers.map((content) => columnHeader(content)).concat(headerCells(evidence)),
        Array.from(this.rows.values(), (row) => row.node)
      ),
      el('div.wg-toolbar', {}, this.message, this.toolbar)
    );
    this.drawToolbar();
  }

  drawToolbar() {
    const reasons = REASONS.map((reason) => [reason, msg(`reason-${reason}`)]);
    const onSelected = (decision) => this.decide(this.selected(), decision);
    this.count = el('span.wg-small', {});
    this.buttons = [
      button(msg('pages-approve'), () => onSelected({ action: 'approve' }), { look: 'primary' }),
      button(msg('reject'), () => onSelected({ action: 'reject', reason: this.reason || null }), {
        look: 'destructive',
      }),
    ];
    fill(
      this.toolbar,
      this.buttons,
      selectField('reason', msg('pages-reason'), [['', '–']].concat(reasons), '', (reason) => {
        this.reason = reason;
      }),
      this.count
    );
    this.update();
  }

  selected() {
    return Array.from(this.rows.values())
      .filter((row) => row.box.checked)
      .map((row) => row.card.id);
  }

  /** A conflict needs a look of its own, so it is only ever selected by hand. */
  selectAll() {
    this.rows.forEach(({ box, card }) => {
      box.checked = this.all.checked && isUndecided(card) && card.outcome !== 'conflicts';
    });
    this.update();
  }

  update() {
    const count = this.selected().length;
    this.all.checked = this.all.checked && count > 0;
    this.count.textContent = msg('pages-selected', formatCount(count), formatCount(this.rows.size));
    this.buttons.forEach((each) => {
      each.disabled = !count;
    });
  }

  decide(ids, decision) {
    if (this.node.hasAttribute('aria-busy')) {
      return;
    }
    const result = { done: [], refused: 0 };
    this.node.setAttribute('aria-busy', 'true');
    this.send(ids, decision, result)
      .then(
        () => null,
        (failure) => failure
      )
      .then((failure) => {
        this.node.removeAttribute('aria-busy');
        this.update();
        this.report(decision.action, result, failure);
      });
  }

  send(ids, decision, result) {
    const suggestions = ids.slice(0, BATCH_SIZE);
    return server.post('decisions', Object.assign({ suggestions }, decision)).then((reply) => {
      reply.suggestions.forEach((card) => this.rows.get(card.id).show(card));
      result.done.push(...suggestions.filter((id) => !reply.conflicts[id]));
      result.refused += Object.keys(reply.conflicts).length;
      return ids.length > BATCH_SIZE && this.send(ids.slice(BATCH_SIZE), decision, result);
    });
  }

  report(action, { done, refused }, failure) {
    const text = msg(`pages-done-${action}`, formatCount(done.length));
    const undo =
      action !== 'undo' && button(msg('undo'), () => this.decide(done, { action: 'undo' }));
    fill(
      this.message,
      done.length > 0 && notice('success', text, undo),
      refused > 0 && notice('warning', msg('pages-left-alone', formatCount(refused))),
      failure && failureNotice(failure)
    );
    announce(this.message.textContent);
    this.node.focus({ preventScroll: true });
  }
}
