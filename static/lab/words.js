// Words and letters of a page. Offsets are code points, as in Python; the DOM counts UTF-16 units.

import { codePoints } from "../shared/dom.js";

// "O'Brien" is one word, and "Brandt's" is a word and an ending.
const WORD =
  /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]*(?:['’](?!(?:s|d|m|ll|ve|re)(?!\p{L}))[\p{L}\p{M}]+)*|\p{RGI_Emoji}/giv;
const graphemes = new Intl.Segmenter();

export const overlap = (one, other) => one.start < other.end && other.start < one.end;
export const same = (one, other) =>
  Boolean(one && other) && one.start === other.start && one.end === other.end;

export function textOf(paragraph, { start, end }) {
  paragraph.letters ??= Array.from(paragraph.text);
  return paragraph.letters.slice(start - paragraph.start, end - paragraph.start).join("");
}

function located(paragraph, pieces) {
  let [unit, at] = [0, paragraph.start];
  return pieces.map(([index, text]) => {
    at += codePoints(paragraph.text.slice(unit, index));
    unit = index;
    return { start: at, end: at + codePoints(text) };
  });
}

/** A paragraph's words or, `byLetter`, each character that shows. */
export function unitsOf(paragraph, byLetter = false) {
  if (byLetter) {
    const letters = [...graphemes.segment(paragraph.text)].filter(({ segment }) => segment.trim());
    return located(
      paragraph,
      letters.map(({ index, segment }) => [index, segment]),
    );
  }
  paragraph.words ??= located(
    paragraph,
    [...paragraph.text.matchAll(WORD)].map((match) => [match.index, match[0]]),
  );
  return paragraph.words;
}

/** The whole words that a stretch touches, or null. */
export function snapped(paragraph, stretch, byLetter = false) {
  const inside = unitsOf(paragraph, byLetter).filter((unit) => overlap(unit, stretch));
  // The "s" of "Brandt's" is easily caught by the mouse, and is hardly ever meant.
  const last = inside.at(-1);
  if (!byLetter && inside.length > 1 && stretch.end < last.end && isEnding(paragraph, last))
    inside.pop();
  return inside.length ? { start: inside[0].start, end: inside.at(-1).end } : null;
}

const isEnding = (paragraph, word) =>
  /^['’]/.test(textOf(paragraph, { start: word.start - 1, end: word.end }));

/** The stretch with its "start" or "end" moved by one unit, or as it is if there is none. */
export function resized(paragraph, stretch, edge, direction, byLetter) {
  const stops = unitsOf(paragraph, byLetter).map((unit) => unit[edge]);
  const stop =
    direction > 0
      ? stops.find((at) => at > stretch[edge])
      : stops.findLast((at) => at < stretch[edge]);
  const moved = { start: stretch.start, end: stretch.end, [edge]: stop ?? stretch[edge] };
  return moved.start < moved.end ? moved : stretch;
}

/** The offset of a point in the DOM, which is clamped to the paragraph. */
export function offsetOf(paragraph, node, unit) {
  const range = new Range();
  range.selectNodeContents(paragraph.node);
  const side = range.comparePoint(node, unit);
  if (side) return side < 0 ? paragraph.start : paragraph.end;
  range.setEnd(node, unit);
  return paragraph.start + codePoints(range.toString());
}

export function rangeOf(paragraph, { start, end }) {
  const [first, last] = [start, end].map(
    (at) => textOf(paragraph, { start: paragraph.start, end: at }).length,
  );
  const [range, walker] = [
    new Range(),
    document.createTreeWalker(paragraph.node, NodeFilter.SHOW_TEXT),
  ];
  for (let passed = 0; walker.nextNode() && passed < last; passed += walker.currentNode.length) {
    const node = walker.currentNode;
    if (passed <= first && first < passed + node.length) range.setStart(node, first - passed);
    if (last <= passed + node.length) range.setEnd(node, last - passed);
  }
  return range;
}
