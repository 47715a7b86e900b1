// Annotation: the list of jobs, and the work on one of them.

function showAnnotate(main) {
  const { job } = filtersInAddress();
  if (job) {
    return server.get(jobPath(job)).then((summary) => new Annotation(main, summary).introduce());
  }
  return server.get('jobs').then(({ jobs }) => {
    main.append(
      el('p.wg-prose', {}, msg('pages-annotate-why')),
      ...(jobs.length ? jobs.map(jobCard) : [notice('notice', msg('pages-annotate-no-jobs'))])
    );
  });
}

function jobPath(name) {
  return `jobs/${encodeURIComponent(name)}`;
}

function jobCard({ name, language, progress }) {
  const { agreement } = progress;
  const alpha = (value) => value.toLocaleString(locale.chain[0], { maximumFractionDigits: 2 });
  const facts = [
    msg('pages-annotate-progress', formatCount(progress.judgments), formatCount(progress.needed)),
    msg('pages-annotate-people', formatCount(progress.people)),
    agreement && msg('pages-annotate-agreement', formatShare(agreement.share)),
    agreement && agreement.alpha !== null && msg('pages-annotate-alpha', alpha(agreement.alpha)),
    progress.discarded > 0 && msg('pages-annotate-discarded', formatCount(progress.discarded)),
  ];
  return el(
    'section.wg-job',
    {},
    el(
      'h2',
      {},
      el('a', { href: pageUrl('annotate', { job: name }), dir: 'auto' }, name),
      ' ',
      el('span.wg-small', {}, language)
    ),
    el('progress', { value: progress.judgments, max: progress.needed, 'aria-label': facts[0] }),
    el(
      'ul.wg-small',
      {},
      facts.filter(Boolean).map((fact) => el('li', {}, fact))
    )
  );
}

class Annotation {
  constructor(main, job) {
    this.job = job;
    this.path = jobPath(job.name);
    this.status = el('p.wg-standing.wg-small', {});
    this.stage = el('div.wg-annotation', { tabindex: -1 });
    main.append(this.status, this.stage);
    document.body.addEventListener('keydown', (event) => this.form && this.form.press(event));
  }

  /** Somebody who has begun goes straight on. */
  introduce() {
    const { rules, standing } = this.job;
    if (standing && standing.tested + standing.judged > 0) {
      return this.advance();
    }
    const marks = [this.job.pass_mark, this.job.floor].map(formatShare);
    const begin = session.user
      ? button(msg('pages-annotate-start'), () => this.advance(), { look: 'primary' })
      : button(msg('log-in'), logIn, { look: 'primary' });
    this.put(
      jobCard(this.job),
      el('p', {}, msg('pages-annotate-how')),
      el('p', {}, msg('pages-annotate-how-none')),
      rules.quiz > 0 && el('p', {}, msg('pages-annotate-how-quiz', rules.quiz, ...marks)),
      begin
    );
    return begin.focus();
  }

  advance() {
    this.put(el('p', {}, msg('pages-loading')));
    return server.post(`${this.path}/turn`).then(
      ({ standing, turn }) => {
        this.showStanding(standing);
        return turn ? this.ask(turn) : this.finish(standing);
      },
      (failure) => this.fail(failure)
    );
  }

  ask(turn) {
    const form = new UnitForm(turn, this.job.language, (answers) =>
      server.post(`${this.path}/answer`, { turn: turn.number, answers }).then(
        ({ standing, gold }) => {
          this.showStanding(standing);
          return gold ? form.correct(gold, () => this.advance()) : this.advance();
        },
        // Another tab has answered it, or the reply to an earlier try was lost.
        (failure) => (failure.code === 'conflict' ? this.advance() : Promise.reject(failure))
      )
    );
    this.put(form.node);
    this.form = form;
    scrollTo(0, 0);
    form.visit(0);
    announce(`${form.topic} ${turn.text}`);
  }

  finish({ status, judged }) {
    const isOut = status === 'failed' || status === 'untrusted';
    const reason = judged >= this.job.rules.cap ? 'capped' : 'done';
    return server.get(this.path).then(
      (job) => {
        const text = msg(`pages-annotate-${isOut ? status : reason}`);
        this.put(notice(isOut ? 'warning' : 'success', text), jobCard(job));
        this.stage.focus();
        announce(text);
      },
      (failure) => this.fail(failure)
    );
  }

  fail(failure) {
    const again = () => this.advance();
    this.put(failureNotice(failure, again), button(msg('pages-annotate-again'), again));
  }

  showStanding({ status, tested, right, judged }) {
    const parts = [
      this.job.name,
      status === 'quiz'
        ? msg('pages-annotate-quiz', tested, this.job.rules.quiz)
        : msg('pages-annotate-judged', formatCount(judged)),
      tested > 0 && msg('pages-annotate-score', right, tested),
    ];
    this.status.textContent = parts.filter(Boolean).join(' · ');
  }

  put(...content) {
    this.form = null;
    fill(this.stage, content);
  }
}
