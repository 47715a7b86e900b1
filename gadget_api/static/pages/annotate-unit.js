// One unit of annotation: a sentence, and for each of its phrases a choice of role.

const NO_ROLE = '';

class UnitForm {
  /** `send` takes a role or null for each phrase, and gives a promise. */
  constructor(turn, language, send) {
    this.turn = turn;
    this.send = send;
    this.topic = turn.about || inWords(turn.frame);
    this.readBy = performance.now() + turn.wait * 1000;
    // The server counts characters, which are not JavaScript's units.
    this.characters = Array.from(turn.text);
    this.sentence = el('p.wg-sentence', { lang: language, dir: 'auto' });
    this.rows = turn.phrases.map((phrase, index) => this.row(phrase, index, language));
    this.feedback = el('div.wg-feedback', { 'aria-live': 'polite' });
    this.action = button(msg('pages-annotate-send'), () => this.submit(), { look: 'primary' });
    this.actions = el(
      'div.wg-actions',
      {},
      this.action,
      button(msg('pages-annotate-rest'), () => this.finishWithNone(), { key: 'n' }),
      el('span.wg-small.wg-key-help', {}, msg('pages-annotate-keys'))
    );
    this.node = el(
      'div.wg-unit',
      {},
      el(
        'div.wg-prompt',
        {},
        el('h2', {}, msg('pages-annotate-topic'), ' ', el('bdi', {}, this.topic)),
        this.sentence
      ),
      el('p.wg-small', {}, msg('pages-annotate-ask')),
      el('dl.wg-roles', {}, turn.roles.map(roleEntry)),
      this.rows,
      this.feedback,
      this.actions
    );
  }

  row(phrase, index, language) {
    const choices = this.turn.roles
      .map(({ name }, place) => [name, inWords(name), place + 1])
      .filter(([name]) => phrase.roles.includes(name))
      .concat([[NO_ROLE, msg('pages-annotate-none'), 0]]);
    const choice = ([value, label, key]) =>
      el(
        'label.wg-choice',
        {},
        el('input', {
          type: 'radio',
          name: `phrase-${index}`,
          value,
          'aria-keyshortcuts': `${key}`,
        }),
        el('bdi', {}, label),
        el('kbd', { 'aria-hidden': 'true' }, `${key}`)
      );
    const words = this.characters.slice(...phrase.span).join('');
    const listeners = { focusin: () => this.mark(index), change: () => fill(this.feedback) };
    return el(
      'div.wg-phrase',
      Object.assign({ role: 'radiogroup', 'aria-label': words }, listeners),
      el('bdi.wg-words', { lang: language }, words),
      el('div.wg-choices', {}, choices.map(choice))
    );
  }

  /** Draws the sentence with its trigger bold, its phrases underlined and one of them marked. */
  mark(index) {
    const { trigger, phrases } = this.turn;
    const spans = phrases.map((phrase) => phrase.span);
    const cuts = Array.from(new Set([0, this.characters.length, ...trigger, ...spans.flat()]));
    cuts.sort((a, b) => a - b);
    const pieces = cuts.slice(0, -1).map((start, place) => {
      const covers = (span) => span && span[0] <= start && start < span[1];
      const text = this.characters.slice(start, cuts[place + 1]).join('');
      const piece = covers(trigger) ? el('strong', {}, text) : text;
      return spans.some(covers) ? el(covers(spans[index]) ? 'mark' : 'u', {}, piece) : piece;
    });
    fill(this.sentence, pieces);
    this.rows.forEach((row, place) => row.classList.toggle('wg-current', place === index));
    this.current = index;
  }

  visit(index) {
    const row = this.rows[index];
    this.mark(index);
    (row ? row.querySelector(':checked') || row.querySelector('input') : this.action).focus();
  }

  /** A digit answers and moves on, Backspace goes back, and Enter sends. */
  press(event) {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || this.isClosed) {
      return;
    }
    const row = this.rows[this.current];
    const choice =
      row && /^\d$/.test(event.key) && row.querySelector(`[aria-keyshortcuts="${event.key}"]`);
    if (choice) {
      choice.click();
      this.visit(this.current + 1);
    } else if (event.key.toLowerCase() === 'n') {
      this.finishWithNone();
    } else if (event.key === 'Backspace') {
      this.visit(Math.max(0, this.current - 1));
    } else if (event.key === 'Enter' && !event.target.matches('a, button')) {
      this.submit();
    } else {
      return;
    }
    event.preventDefault();
  }

  finishWithNone() {
    this.rows
      .filter((row) => !row.querySelector(':checked'))
      .forEach((row) => row.querySelector(`[value="${NO_ROLE}"]`).click());
    this.visit(this.rows.length);
  }

  submit() {
    const chosen = this.rows.map((row) => row.querySelector(':checked'));
    if (chosen.includes(null)) {
      fill(this.feedback, notice('warning', msg('pages-annotate-incomplete')));
      this.visit(chosen.indexOf(null));
    } else if (performance.now() < this.readBy) {
      fill(this.feedback, notice('warning', msg('pages-annotate-too-fast')));
    } else if (!this.isClosed) {
      this.close(true);
      this.send(chosen.map((input) => input.value || null)).catch((failure) => {
        this.close(false);
        fill(this.feedback, failureNotice(failure));
      });
    }
  }

  close(isClosed) {
    this.isClosed = isClosed;
    this.node.querySelectorAll('input').forEach((input) => {
      input.disabled = isClosed;
    });
  }

  /** Shows a test question's answers, and waits for them to be read. */
  correct(gold, proceed) {
    const missed = this.rows.filter((row, index) => {
      const inputs = Array.from(row.querySelectorAll('input'));
      const right = inputs.find((input) => input.value === (gold.answers[index] || NO_ROLE));
      inputs.forEach((input) => {
        if (input === right || input.checked) {
          const word = msg(input === right ? 'pages-annotate-is-right' : 'pages-annotate-is-wrong');
          input.parentNode.classList.add(input === right ? 'wg-right' : 'wg-wrong');
          input.parentNode.append(
            el('span', { role: 'img', 'aria-label': word }, input === right ? '✓' : '✗')
          );
        }
      });
      return !right.checked;
    });
    const verdict = msg(missed.length ? 'pages-annotate-missed' : 'pages-annotate-passed');
    const why = el('bdi', {}, gold.explanation);
    fill(
      this.feedback,
      notice(missed.length ? 'warning' : 'success', el('strong', {}, verdict), ' ', why)
    );
    this.action = button(msg('pages-annotate-next'), proceed, { look: 'primary' });
    fill(this.actions, this.action);
    this.node.classList.add('wg-corrected');
    this.visit(this.rows.length);
  }
}

function roleEntry({ name, gloss, hints }) {
  const examples = hints.length > 0 && msg('pages-annotate-hints', hints.join(', '));
  const text = [gloss !== inWords(name) && gloss, examples].filter(Boolean).join(' · ');
  return text && [el('dt', {}, inWords(name)), el('dd', { dir: 'auto' }, text)];
}

function inWords(name) {
  return name.replace(/_/g, ' ');
}
