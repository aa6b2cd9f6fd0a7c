// Who's who: an initial and a colour on each pronoun that the narrator shares.

import { fill, h } from "../shared/dom.js";

/** @typedef {{ name: string, initial: string, colour: number | null, sure: boolean }} Badge */

/**
 * A pronoun with its badge, which shows only in this view and is no part of the text.
 * @param {Node | string} node
 * @param {Badge} badge
 */
export const withBadge = (node, { initial, colour, sure }) =>
  h(
    "span.whose",
    { "data-initial": sure || colour === null ? initial : `${initial}?`, "data-colour": colour },
    node,
  );

/** The key above the text. */
export function legend() {
  const node = h("p.whos-who");
  /** @param {{ runs: { who?: Badge }[] }[]} paragraphs */
  function draw(paragraphs) {
    const badges = paragraphs.flatMap((each) => each.runs).flatMap((run) => run.who ?? []);
    const people = [...new Map(badges.map((badge) => [badge.initial, badge])).values()];
    people.sort((one, other) => (one.colour ?? 99) - (other.colour ?? 99));
    const hint = people.length ? "Click a pronoun to correct it." : "No pronoun is shared here.";
    fill(
      node,
      people.map((badge) => withBadge(badge.name, { ...badge, sure: true })),
      h("span.faint", hint),
    );
  }
  return { node, draw };
}
