// Building elements. Text only ever goes in as text, and every address goes through `link`.

/** `el('p.note', { lang: 'en' }, 'text', [nodes])`. Whatever is null or false is left out. */
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  if (classes.length) {
    node.classList.add(...classes);
  }
  Object.entries(attributes).forEach(([name, value]) => {
    if (typeof value === 'function') {
      node.addEventListener(name, value);
    } else if (value || value === 0 || value === '') {
      node.setAttribute(name, value);
    }
  });
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Opens beside the review. Anything but an http(s) address gives plain text. */
function link(url, text, title) {
  if (!/^https?:\/\//i.test(url)) {
    return el('bdi', { title }, text);
  }
  return el(
    'a',
    { href: url, title, dir: 'auto', target: '_blank', rel: 'noopener noreferrer' },
    text
  );
}

const BUTTON_LOOKS = {
  normal: '',
  primary: '.cdx-button--action-progressive.cdx-button--weight-primary',
  destructive: '.cdx-button--action-destructive',
  quiet: '.cdx-button--weight-quiet',
};

/** A Codex button, which `key` presses too; see `listenForKeys`. */
function button(label, act, { look = 'normal', key } = {}) {
  return el(
    `button.cdx-button${BUTTON_LOOKS[look]}`,
    {
      type: 'button',
      'aria-keyshortcuts': key,
      title: key && msg('shortcut', key),
      // By the second click of a double click, another button may have moved under the pointer.
      click: (event) => event.detail > 1 || act(),
    },
    label
  );
}

/** A quiet button that shows and hides `region`, and tells `toggled` which it did. */
function disclosure(label, region, toggled = () => {}) {
  const node = button(
    label,
    () => {
      region.hidden = !region.hidden;
      node.setAttribute('aria-expanded', !region.hidden);
      toggled(region.hidden);
    },
    { look: 'quiet' }
  );
  node.setAttribute('aria-expanded', !region.hidden);
  return node;
}

/** A Codex message of the kind 'notice', 'success', 'warning' or 'error'. */
function notice(kind, ...content) {
  return el(
    `div.wg-notice.cdx-message.cdx-message--${kind}`,
    { role: kind === 'error' && 'alert' },
    el('span.cdx-message__icon', {}),
    el('div.cdx-message__content', {}, content)
  );
}

/** A table that can be scrolled sideways on a phone, by keyboard too. */
function scrollingTable(selector, label, headers, rows) {
  return el(
    'div.wg-scroll',
    { role: 'group', 'aria-label': label, tabindex: 0 },
    el(
      selector,
      {},
      headers.length > 0 && el('thead', {}, el('tr', {}, headers)),
      el('tbody', {}, rows)
    )
  );
}

function columnHeader(...content) {
  return el('th', { scope: 'col' }, content);
}

const announcer = el('div.wg-unseen', { role: 'status' });

/** Tells a screen reader what just happened. */
function announce(text) {
  announcer.textContent = text;
}
