// The line above the text: which page it is, how the suggestions stand, and the slider.

import { menu, notify } from "../shared/dialog.js";
import { h, icon } from "../shared/dom.js";
import { button, meter } from "../shared/widgets.js";
import { redrawn } from "./marks.js";
import { USUAL_LEVEL } from "./session.js";
import { removeText } from "./texts.js";

export const textOnPage = (lab) => lab.texts.find((text) => text.id === lab.view.page?.[0]);

export function heading(lab, does) {
  const [title, status] = [h("span"), h("span.progress-note", { role: "status" })];
  const drawStatus = redrawn(status);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 2 * USUAL_LEVEL,
    "aria-label": "Show fewer or more suggestions",
    oninput: () => does.setLevel(Number(slider.value)),
    // While it has the focus, the labelling keys do nothing.
    onpointerup: () => setTimeout(() => slider.blur()),
  });
  const pages = button(".page-button", pageMenu, title, icon("down"));

  function pageMenu() {
    const items = lab.texts.flatMap((text) => [
      text.pages.length > 1 && h("small.menu-title", text.title),
      ...text.pages.map(([start, name]) => ({
        label: text.pages.length > 1 ? name : text.title,
        run: () => lab.go("go", { to: [text.id, start, start] }),
      })),
    ]);
    const text = textOnPage(lab);
    menu(pages, [
      ...items,
      h("hr"),
      { label: `Remove “${text.title}”…`, run: () => removeText(lab, text) },
    ]);
  }

  const pause = (is_paused, text) =>
    button(".link", () => lab.look("pause", { is_paused }).then(lab.watch, notify), text);

  function describe({ state, message, done, total }) {
    const share = `${Math.floor((100 * done) / total)}%`;
    if (state === "done") return [icon("check"), "Suggestions are up to date"];
    if (state === "untaught") return "Label a word to get suggestions";
    if (state === "updating") return "Updating suggestions…";
    if (state === "reading")
      return [meter(done / total), `${message}: ${share}`, pause(true, "Pause")];
    if (state === "paused") return [`Paused at ${share}`, pause(false, "Resume")];
    if (state === "failed") return [h("span.problem", message), pause(false, "Try again")];
    return total ? [meter(done / total), message, pause(true, "Cancel")] : `${message}…`;
  }

  function draw() {
    const text = textOnPage(lab);
    node.hidden = !text;
    if (!text) return;
    title.textContent =
      text.pages.length > 1
        ? text.pages.find(([start]) => start === lab.view.page[1])[1]
        : text.title;
    slider.value = lab.level;
    status.dataset.state = lab.status.state;
    const { state, message, done, total } = lab.status;
    drawStatus([state, message, Math.floor((100 * done) / total)], () => describe(lab.status));
  }

  const node = h(
    ".page-head",
    pages,
    status,
    h("label.slider", h("span", "Show"), "fewer", slider, "more"),
  );
  return { node, draw };
}
