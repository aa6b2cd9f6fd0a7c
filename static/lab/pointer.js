// Keeps the second half of a slow double click from acting on a list's next row.

/** In milliseconds: a little over the slowest double click that Windows can be set to. */
const SLOWEST = 1200;
/** In pixels. */
const DRIFT = 6;

/**
 * A row that a click removes lets the next one slide under the pointer, button and all.
 * @param {HTMLElement} list
 * @param {string} buttons A selector for the buttons that can remove their row.
 */
export function ignoreSecondClicks(list, buttons) {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @param {MouseEvent} click */
  function check(click) {
    // A key presses a button with a `detail` of 0.
    if (!click.detail || !(click.target instanceof Element) || !click.target.closest(buttons)) return;
    const isSecond =
      first &&
      click.timeStamp - first.timeStamp < SLOWEST &&
      Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < DRIFT;
    if (isSecond) click.stopPropagation();
    else first = click;
  }
  list.addEventListener("click", check, { capture: true });
}
