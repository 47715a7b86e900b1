// Logging in to a shared server. Its cookies are third-party here, so a pop-up hands over a token.

function tokenKey() {
  return `wikiglean-token ${SERVER} ${mw.user.getName()}`;
}

function recallLogin() {
  server.token = mw.storage.get(tokenKey());
}

function logIn() {
  const popup = window.open(
    `${SERVER}auth/login?popup=1`,
    'wikiglean-login',
    'width=640,height=720'
  );
  return new Promise((resolve) => {
    window.addEventListener('message', function receive({ source, origin, data }) {
      if (source === popup && origin === new URL(SERVER).origin && data.wikiglean) {
        window.removeEventListener('message', receive);
        server.token = data.wikiglean.token;
        mw.storage.set(tokenKey(), server.token);
        resolve();
      }
    });
  });
}
