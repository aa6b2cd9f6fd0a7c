// Finds a text's chapters again after it was edited or opened anew.

/**
 * `sketch` is a sample of the chapter's words, from pov_assistant/web/story/sketches.py.
 * @typedef {{ label: string, sketch?: number[] }} Chapter
 */

const LEAST_SHARED = 0.25;

/**
 * For each chapter, the earlier one that it comes from, if any. Words decide and not titles, since
 * every book has a "Chapter 1".
 * @template {Chapter} Earlier
 * @param {Chapter[]} chapters
 * @param {Earlier[]} earlier
 * @returns {(Earlier | undefined)[]}
 */
export function originsOf(chapters, earlier) {
  const origins = chapters.map(({ label, sketch = [] }) => {
    const own = new Set(sketch);
    let [best, most] = [/** @type {Earlier | undefined} */ (undefined), 0];
    for (const other of earlier) {
      const theirs = other.sketch ?? [];
      const shared = theirs.filter((hash) => own.has(hash)).length;
      const score = shared + (other.label === label ? 0.5 : 0);
      const isAlike = shared > 0 && shared >= LEAST_SHARED * Math.min(own.size, theirs.length);
      if (isAlike && score > most) [best, most] = [other, score];
    }
    return best;
  });
  // In what is plainly the same book, a chapter that was written anew is known by its title.
  const found = new Set(origins.filter(Boolean));
  if (2 * found.size < earlier.length) return origins;
  const rest = earlier.filter((other) => !found.has(other));
  return origins.map((origin, at) => origin ?? rest.find((o) => o.label === chapters[at].label));
}
