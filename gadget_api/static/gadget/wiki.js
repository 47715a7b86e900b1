// Sending a planned edit to the wiki, as the editor.

// The Action API gives the cause as a code, or as the name of a message beside "failed-save".
// The REST API gives it as a code or as a reason for denial.
const CAUSES = [
  [/^assert|^notloggedin/, 'logged-out'],
  [/blocked/, 'wiki-blocked'],
  [/protected/, 'protected'],
  [/throttled|ratelimited|limit-reached|^429$/, 'wiki-rate-limited'],
  [/^readonly|^maxlag/, 'read-only'],
  [/^(412|editconflict|no-such-claim|resource-not-found)$/, 'stale'],
  [/^(0|5\d\d|ok-but-empty)$/, 'no-reply'],
];

function wikiUrl(query) {
  return `${location.origin}${mw.util.wikiScript()}?${new URLSearchParams(query)}`;
}

/** Resolves to the new revision's id, if the wiki says it. */
function sendEdit(edit) {
  const api = new mw.Api();
  const asEditor = { assert: 'user', assertuser: mw.user.getName() };
  if (edit.api === 'action') {
    return settled(api.postWithToken('csrf', Object.assign({}, edit.parameters, asEditor))).then(
      (reply) => reply.pageinfo.lastrevid
    );
  }
  // REST has no `assert`, and would publish the address of someone whose session has ended.
  return settled(api.post(Object.assign({ action: 'query' }, asEditor))).then(() => patch(edit));
}

/** A call of `mw.Api` as a native promise, which fails with a `Failure`. */
function settled(call) {
  return new Promise((resolve, reject) => {
    call.then(resolve, (code, { error = {}, xhr } = {}) => {
      const names = (error.messages || []).map((message) => message.name);
      const status = xhr && (xhr.status === 200 ? 0 : xhr.status);
      reject(wikiFailure([code, status].concat(names), error.info || status || code));
    });
  });
}

function patch(edit) {
  return fetch(mw.util.wikiScript('rest') + edit.path, {
    method: 'PATCH',
    headers: { 'Content-Type': 'application/json', 'If-Match': edit.if_match },
    body: JSON.stringify(edit.body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).then(
    (response) => {
      if (response.ok) {
        return Number((response.headers.get('ETag') || '').replace(/\D/g, ''));
      }
      return response
        .json()
        .catch(() => ({}))
        .then(({ code, message, context = {} }) => {
          throw wikiFailure(
            [code, context.denial_reason, response.status],
            message || response.status
          );
        });
    },
    () => {
      throw new Failure('no-reply');
    }
  );
}

function wikiFailure(signs, detail) {
  const cause = CAUSES.find(([pattern]) => signs.some((sign) => pattern.test(sign)));
  return new Failure(cause ? cause[1] : 'refused', detail);
}
