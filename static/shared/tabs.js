// The address says where the writer is, as "#rewrite?id=3&at=120", so a reload returns there.
// Gradio may mount a tab's page only when the tab is first shown, so places are kept apart.

const places = {};
const pages = {};

const button = (tab) => document.getElementById(`tab-${tab}-button`);
const isChosen = (tab) => button(tab).ariaSelected === "true";

function writeAddress(tab) {
  const entries = Object.entries(places[tab] ?? {}).filter(([, value]) => value != null);
  const query = new URLSearchParams(entries).toString();
  history.replaceState(null, "", `${location.pathname}#${tab}${query && "?"}${query}`);
}

function followAddress() {
  const [tab, query] = location.hash.slice(1).split("?");
  if (button(tab)) goTo(tab, Object.fromEntries(new URLSearchParams(query)));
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

export function setPlace(tab, place) {
  places[tab] = place;
  if (isChosen(tab)) writeAddress(tab);
}

/** Shows a tab, at `place` or else where it was. */
export function goTo(tab, place = places[tab] ?? {}) {
  setPlace(tab, place);
  if (isChosen(tab)) pages[tab]?.(place);
  else button(tab).click();
}

addEventListener("hashchange", followAddress);
followAddress();
