// The address says where the writer is, as "#rewrite?id=3&at=120", so a reload returns there.
// Gradio may mount a tab's page only when the tab is first shown, so places are kept apart.

import { clearNotice } from "./dialog.js";

const places = {};
const pages = {};
let followed = location.hash;

const button = (tab) => document.getElementById(`tab-${tab}-button`);
const isSameWork = (a, b) => String(a?.id ?? "") === String(b?.id ?? "");
const isChosen = (tab) => button(tab).ariaSelected === "true";

function readAddress() {
  const [tab, query] = location.hash.slice(1).split("?");
  return [tab, Object.fromEntries(new URLSearchParams(query))];
}

/** Another tab, story or project is a step for the browser's Back; a move within one is not. */
function writeAddress(tab, { replace = false } = {}) {
  if (location.hash !== followed) return; // Back was pressed, and its event is on the way.
  const place = places[tab] ?? {};
  const entries = Object.entries(place).filter(([, value]) => value != null);
  const query = new URLSearchParams(entries).toString();
  const address = `${location.pathname}#${tab}${query && "?"}${query}`;
  const [lastTab, last] = readAddress();
  const isSame = lastTab === tab && isSameWork(last, place);
  const isStep = !replace && !isSame && button(lastTab);
  history[isStep ? "pushState" : "replaceState"](null, "", address);
  followed = location.hash;
  if (isStep) clearMessages();
}

function clearMessages() {
  clearNotice();
  for (const line of document.querySelectorAll(".page .problem")) line.replaceChildren();
}

function followAddress() {
  followed = location.hash;
  const [tab, place] = readAddress();
  if (!button(tab)) return;
  clearMessages();
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  goTo(tab, place);
}

/**
 * Joins a page to its Gradio tab. `show(place)` is called each time the tab comes into view, with
 * the place last given to `setPlace` or `goTo`. Values from the address are strings.
 */
export function register(tab, element, show) {
  const observer = new IntersectionObserver((changes) => {
    if (!changes.at(-1).isIntersecting || !isChosen(tab)) return;
    pages[tab] = show;
    writeAddress(tab);
    show(places[tab] ?? {});
  });
  observer.observe(element);
}

/** Notes a move within the open story or project. One that the writer has left is passed over. */
export function setPlace(tab, place) {
  if (!isSameWork(places[tab], place)) return;
  places[tab] = place;
  if (isChosen(tab) && readAddress()[0] === tab) writeAddress(tab, { replace: true });
}

/** Shows a tab, at `place` or else where it was. With `replace`, Back skips the place left. */
export function goTo(tab, place = places[tab] ?? {}, { replace = false } = {}) {
  places[tab] = place;
  writeAddress(tab, { replace });
  if (isChosen(tab)) pages[tab]?.(place);
  else button(tab).click();
}

addEventListener("hashchange", followAddress);
followAddress();
