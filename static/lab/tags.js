// Places the type tags above the text so that none covers another.

/** In pixels: a tag's padding, and a gap to the next. */
const AROUND = 8;
/** How far a tag may reach into the page's margins. */
const OVERHANG = 20;

/** @typedef {{ mark: HTMLElement, top: number, own: number, left: number, width: number }} Tag */

/**
 * Sets `--tag-shift` on each mark. All is measured before anything is set, so that the page is
 * laid out once.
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
    const { top, left, height } = mark.getClientRects()[0];
    const width = pen.measureText(mark.dataset.tag ?? "").width + AROUND;
    const tag = { mark, top, own: left, left, width };
    const line = lines.at(-1);
    if (line && Math.abs(line[0].top - top) < height / 2) line.push(tag);
    else lines.push([tag]);
  }
  for (const line of lines) {
    pushRight(line, frame.left - OVERHANG);
    let edge = frame.right + OVERHANG;
    for (const tag of [...line].reverse()) edge = tag.left = Math.min(tag.left, edge - tag.width);
    pushRight(line, frame.left - OVERHANG);
    for (const { mark, own, left } of line)
      mark.style.setProperty("--tag-shift", `${Math.round(left - own)}px`);
  }
}

/**
 * @param {Tag[]} line
 * @param {number} edge The least place of the first tag.
 */
function pushRight(line, edge) {
  for (const tag of line) {
    tag.left = Math.max(tag.left, edge);
    edge = tag.left + tag.width;
  }
}
