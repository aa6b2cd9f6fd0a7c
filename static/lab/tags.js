// Places the type tags above the text so that none covers another. Only in a crowded line are long
// ones shortened, and then they are whole under the pointer or when selected.

/** In pixels: a tag's padding, and a gap to the next. */
const [PADDING, GAP] = [4, 4];
/** How far a tag may reach into the page's margins. */
const OVERHANG = 20;
/** How much of a tag stands over its own words. */
const LEAST_OVER = 12;
const [NARROWEST, STEP] = [20, 6];

/** @typedef {{ mark: HTMLElement, own: DOMRect, left: number, width: number }} Tag */

/**
 * Sets `--tag-shift` and `--tag-width` on each mark. All is measured before anything is set, so
 * that the page is laid out once.
 * @param {HTMLElement[]} paragraphs
 * @param {HTMLElement} column
 */
export function spreadTags(paragraphs, column) {
  const marks = paragraphs.flatMap((paragraph) => [
    .../** @type {NodeListOf<HTMLElement>} */ (paragraph.querySelectorAll("[data-tag]")),
  ]);
  const shown = marks.filter((mark) => mark.isConnected);
  const pen = new OffscreenCanvas(0, 0).getContext("2d");
  if (!shown.length || !pen) return;
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(shown[0], "::before");
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const frame = column.getBoundingClientRect();

  /** @type {Tag[][]} */
  const lines = [];
  for (const mark of shown) {
    const own = mark.getClientRects()[0];
    const width = pen.measureText(mark.dataset.tag ?? "").width + PADDING + GAP;
    const tag = { mark, own, left: own.left, width };
    const line = lines.at(-1);
    if (line && Math.abs(line[0].own.top - own.top) < own.height / 2) line.push(tag);
    else lines.push([tag]);
  }
  for (const line of lines) {
    let most = Math.max(...line.map((tag) => tag.width));
    while (!arrange(line, most, frame) && most > NARROWEST) most = Math.max(most - STEP, NARROWEST);
    for (const { mark, own, left } of line) {
      mark.style.setProperty("--tag-shift", `${Math.round(left - own.left)}px`);
      mark.style.setProperty("--tag-width", `${Math.ceil(most - GAP)}px`);
    }
  }
}

/**
 * Moves a line's tags apart.
 * @param {Tag[]} line
 * @param {number} most The width to which longer tags are shortened.
 * @param {DOMRect} frame
 * @returns {boolean} Whether each is still in the page and over its own words.
 */
function arrange(line, most, frame) {
  /** @param {Tag} tag */
  const width = (tag) => Math.min(tag.width, most);
  let edge = frame.left - OVERHANG;
  for (const tag of line) {
    tag.left = Math.max(tag.own.left, edge);
    edge = tag.left + width(tag);
  }
  edge = frame.right + OVERHANG;
  for (const tag of [...line].reverse())
    edge = tag.left = Math.min(tag.left, tag.own.right - LEAST_OVER, edge - width(tag));
  const isOver = line.every((tag) => tag.left + width(tag) >= tag.own.left + LEAST_OVER);
  return isOver && edge >= frame.left - OVERHANG;
}
