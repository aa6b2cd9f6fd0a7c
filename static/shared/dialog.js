// What opens above a page: dialogs, menus and passing notices.

import { cancel } from "./bridge.js";
import { fill, h, icon } from "./dom.js";
import { errorLine, working } from "./widgets.js";

const app = () => document.getElementById("app");

/**
 * A modal dialog. With `submit`, the label of its main button, it is a form: it awaits
 * `onSubmit()` and closes, or shows the error and keeps what was typed. Returns the element.
 */
export function dialog({ title, body, submit, onSubmit, danger = false, wide = false }) {
  const error = errorLine();
  const main = submit && h(`button.btn.${danger ? "danger" : "main"}`, submit);
  const close = () => node.close();
  async function onsubmit(event) {
    event.preventDefault();
    if (!main || main.disabled) return;
    main.disabled = true;
    try {
      error.clear();
      await onSubmit();
      close();
    } catch (problem) {
      error.show(problem);
    } finally {
      main.disabled = false;
    }
  }
  const node = h(
    `dialog.sheet${wide ? ".broad" : ""}`,
    { "aria-label": title, onclose: () => node.remove() },
    h(
      "form",
      { onsubmit },
      h("h2", title),
      h(".sheet-body", body),
      error,
      h(
        ".sheet-buttons",
        main,
        h("button.btn", { type: "button", onclick: close }, main ? "Cancel" : "Close"),
      ),
    ),
  );
  app().append(node);
  node.showModal();
  return node;
}

/** An action's value. If Python made a job of it, a dialog shows its progress until it ends. */
export async function eventually(reply, title = "Ranking the story again") {
  if (!reply?.later) return reply;
  const body = h("div");
  const node = dialog({ title, body });
  node.querySelector(".sheet-buttons").remove();
  node.addEventListener("cancel", () => cancel(reply.later).catch(notify));
  return working(body, reply.later).finally(() => node.close());
}

/** Asks for one line of text. */
export function askText({ title, label, value = "", submit, onSubmit }) {
  const input = h("input.entry", { value, autocomplete: "off" });
  const body = h("label.labelled", h("span", label), input);
  dialog({ title, body, submit, onSubmit: () => onSubmit(input.value) });
  input.select();
}

/** A menu under `button`. An item is `{ label, hint, run }`, a node shown as it is, or falsy. */
export function menu(button, items) {
  const choose = (item) => () => {
    node.hidePopover();
    item.run();
  };
  const rows = items.map((item) =>
    item?.run
      ? h("button", { role: "menuitem", onclick: choose(item) }, item.label, h("small", item.hint))
      : item,
  );
  const ontoggle = (event) => event.newState === "closed" && node.remove();
  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...node.querySelectorAll("button, input")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  }
  const node = h(".popup", { popover: "auto", role: "menu", ontoggle, onkeydown }, rows);
  app().append(node);
  node.showPopover();
  const box = button.getBoundingClientRect();
  const fits = box.left + node.offsetWidth < innerWidth - 24;
  node.style.left = `${fits ? box.left : box.right - node.offsetWidth}px`;
  node.style.top = `${Math.min(box.bottom + 6, innerHeight - node.offsetHeight - 8)}px`;
  node.querySelector("button")?.focus();
}

let notice, timer;

/** A line at the foot of the window. An error stays until it is closed or replaced. */
export function notify(message) {
  const failed = message instanceof Error;
  notice ??= app().appendChild(h(".notice", { role: "status" }));
  notice.classList.toggle("failed", failed);
  const close = h("button", { "aria-label": "Close", onclick: clearNotice }, icon("close"));
  fill(notice, failed ? [message.message, close] : message);
  clearTimeout(timer);
  if (!failed) timer = setTimeout(clearNotice, 3500);
}

export function clearNotice() {
  notice?.replaceChildren();
}
