// How a type looks, wherever it is shown.

import { fill, h } from "../shared/dom.js";

export const KEYED_TYPES = 9;

export const hue = (type) => `.hue-${type.colour}`;

/** A type's key, in its colour. Types past the ninth have none. */
export function badge(lab, type) {
  const key = lab.view.types.findIndex((each) => each.id === type.id) + 1;
  return h(`kbd.badge${hue(type)}`, key <= KEYED_TYPES ? String(key) : "·");
}

export const typeName = (type) => h(`span.type-name${hue(type)}`, type.name);

/** An excerpt from Python: runs of `[words, type, is what the excerpt is about]`. */
export function runs(lab, list) {
  return list.map(([words, id, isMain]) => {
    const type = lab.type(id);
    if (type && words) return h(`span.entity.given${hue(type)}`, { title: type.name }, words);
    return isMain ? h("strong", words) : words;
  });
}

/**
 * `draw(values, build)` fills `node` only if `values` differ from last time. Suggestions arrive
 * several times a second, and a button that is replaced under the mouse loses its click.
 */
export function redrawn(node) {
  let last;
  return (values, build) => {
    const signature = JSON.stringify(values);
    if (signature !== last) fill(node, build());
    last = signature;
  };
}
