// Single keys press the buttons that name them in `aria-keyshortcuts`.

/** Listens within `root`. A key goes to the first of `scopes()` that has a button for it. */
function listenForKeys(root, scopes) {
  root.addEventListener('keydown', (event) => {
    const key = plainKey(event);
    // A key that is held down must not decide one suggestion after another.
    const target =
      key &&
      !event.repeat &&
      scopes()
        .map((scope) => scope && scope.querySelector(`[aria-keyshortcuts="${key}"]`))
        .find(Boolean);
    if (target) {
      event.preventDefault();
      target.click();
    }
  });
}

/** The letter or digit pressed, unless it is meant for a form field or for the browser. */
function plainKey(event) {
  const isTaken =
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.target.matches('input, select, textarea');
  return !isTaken && /^[a-z0-9]$/i.test(event.key) && event.key.toLowerCase();
}
