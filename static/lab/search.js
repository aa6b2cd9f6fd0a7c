// Searching a list without regard to capitals, accents or the shape of an apostrophe.

const letters = new Intl.Collator("en", { usage: "search", sensitivity: "base" });

/** @param {string} text */
const plain = (text) => text.normalize("NFC").replaceAll("’", "'");

/**
 * @param {string} text
 * @param {string} wanted
 * @returns {boolean}
 */
export function includesLetters(text, wanted) {
  const [whole, part] = [plain(text), plain(wanted)];
  for (let at = 0; at + part.length <= whole.length; at += 1) {
    if (letters.compare(whole.slice(at, at + part.length), part) === 0) return true;
  }
  return false;
}
