// After a decision: related items that have suggestions waiting, and why they are related.

class RelatedOffer {
  constructor(item) {
    this.item = item;
    this.asked = false;
    this.node = el('nav.wg-related', { hidden: true, 'aria-label': msg('gadget-related') });
  }

  /** Asks after the first decision, and after the last: an edit may have made a connection. */
  decided(isLast) {
    if (isLast || !this.asked) {
      this.asked = true;
      this.load();
    }
  }

  /** If it fails, "Next item" is still there. */
  load() {
    server.post(`items/${this.item}/related`, {}, nextQuery(seenWith(this.item))).then(
      ({ related }) => {
        const offers = related.map((offer) => this.render(offer));
        fill(this.node, el('strong', {}, msg('gadget-related')), el('ul', {}, offers));
        this.node.hidden = !related.length;
      },
      () => {}
    );
  }

  render({ item, reason, waiting }) {
    const click = () => mw.storage.session.setObject(SEEN_KEY, seenWith(this.item));
    const name = msg('with-count', item.label, formatCount(waiting));
    return el(
      'li',
      {},
      el('a', { href: panelUrl(item.id), dir: 'auto', click }, name),
      el('bdi', {}, reason)
    );
  }
}
