// Translated text, from the files in i18n/.

const locale = { wanted: 'en', chain: ['en'] };

/** Takes the reader's languages, best first. English is the last resort. */
function chooseLanguages(codes) {
  locale.wanted = codes[0];
  locale.chain = codes
    .flatMap((code) => [code, code.split('-')[0]])
    .concat('en')
    .filter((code) => Object.keys(MESSAGES).includes(code));
}

/** A message, with `$1` and so on replaced. */
function msg(key, ...parameters) {
  const text = locale.chain.map((code) => MESSAGES[code][key]).find(Boolean);
  return text.replace(/\$(\d)/g, (_, number) => parameters[number - 1]);
}

function formatCount(count) {
  return count.toLocaleString(locale.chain[0]);
}

function formatShare(share) {
  return share.toLocaleString(locale.chain[0], { style: 'percent' });
}
