// Ends the login pop-up. The browser delivers the token only if the opener is the wiki.
if (window.opener) {
  const { token, origin } = document.body.dataset;
  window.opener.postMessage({ wikiglean: { token } }, origin);
  window.close();
}
