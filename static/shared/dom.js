// Building nodes. Strings always become text nodes, so a manuscript can never turn into markup.

/**
 * `h("button.primary", { onclick }, "Save")`. The attributes may be left out. Children may be
 * nested in arrays; null, undefined, false and "" are skipped.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "value") node.value = value;
    else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return fill(node, children);
}

/** Replace a node's children, by the rules of `h`. */
export function fill(node, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false && child !== "") fragment.append(child);
  }
  node.replaceChildren(fragment);
  return node;
}

const ICONS = {
  check: "M3 8.5l3.2 3.2L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  down: "M4.5 6.5L8 10l3.5-3.5",
  find: "M11 11l3 3M12 7.2a4.8 4.8 0 1 1-9.6 0 4.8 4.8 0 0 1 9.6 0",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  redo: "M10 3.5l3 3-3 3M13 6.5H6.5a3.2 3.2 0 0 0 0 6.4H9",
  undo: "M6 3.5l-3 3 3 3M3 6.5h6.5a3.2 3.2 0 0 1 0 6.4H7",
  upload: "M8 10.5V3M5 5.5l3-3 3 3M3 10.5v3h10v-3",
};

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "glyph");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export const number = (n) => n.toLocaleString("en-US");

/** "1 word", "69,752 words". */
export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

/** "today", "yesterday" or "12 December", from seconds since 1970. */
export function day(seconds) {
  const [then, now] = [new Date(seconds * 1000), new Date()];
  const daysAgo = Math.round((now.setHours(0, 0, 0, 0) - then.setHours(0, 0, 0, 0)) / 864e5);
  if (daysAgo === 0) return "today";
  if (daysAgo === 1) return "yesterday";
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString("en-GB", { day: "numeric", month: "long", year });
}

/** A length as Python counts it. JavaScript counts an emoji twice. */
export const codePoints = (text) => Array.from(text).length;

/** Calls `action` once its calls have paused for `milliseconds`. */
export function debounced(milliseconds, action) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
