// The left column's settings for the whole book, each with the number of places that it governs.

import { call } from "../shared/bridge.js";
import { askText, dialog, menu } from "../shared/dialog.js";
import { count, debounced, fill, h, icon, number } from "../shared/dom.js";
import { button, segmented } from "../shared/widgets.js";

/**
 * @typedef {{ id: number, version: number, left: number, step: string | null }} View
 * @typedef {{ view: View | null, act: (action: string, values: object) => Promise<void>,
 *   submit: (view: View, action: string, values: object) => Promise<void> }} Story
 * @typedef {{ word: string, places: number, becomes: string | null,
 *   relation: string | null }} Relative
 * @typedef {{ person: string, words: string, places: number }} Description
 * @typedef {{ rate: string, chose_names: boolean, times: number }} Offer
 * @typedef {{ left: Record<string, number>, relatives: Relative[], pronouns: string | null,
 *   thoughts: string, thought_places: number, descriptions: Description[], barred: string[],
 *   offer: Offer | null }} Book
 */

/** @type {Record<string, string>} */
const STEPS = { quick: "Quick", usual: "Usual", careful: "Careful" };
/** @type {Record<string, string>} */
const OWNERS = { she: "her", he: "his", they: "their" };
/** @type {Record<string, string[]>} */
const THOUGHTS = {
  keep: ["kept", "Keep them as written", "What am I going to do?"],
  italics: ["in italics", "Keep them, in italics", "In your own words, set off from the narration"],
  retell: ["retold", "Retell them", "Like the narration around them"],
};
const OWNER = /^(my|your|her|his|their) /i;

/** "All checked", with the step at which that is so. @param {View} view */
export const allChecked = ({ step }) => (step ? `All checked at “${STEPS[step]}”` : "All checked");

/**
 * @param {string} label
 * @param {number} places
 * @param {string} value
 * @param {(anchor: HTMLElement) => void} open
 */
function row(label, places, value, open) {
  /** @type {HTMLElement} */
  const node = button(
    ".setting",
    () => open(node),
    h("span", label, h("small.faint", count(places, "place"))),
    h("span.link", value, icon("down")),
  );
  return node;
}

/**
 * @param {Story} story
 * @param {View} view
 * @param {Relative} relative
 * @param {string} owner
 */
function relativeRow(story, view, { word, places, becomes, relation }, owner) {
  /** @param {string} words */
  const set = (words) => () => story.act("set_kin", { word, becomes: words });
  const isKept = !becomes || becomes.toLowerCase() === word.toLowerCase();
  const askName = () =>
    askText({
      title: `A name for “${word}”`,
      label: "In the narration. Dialogue stays as it is.",
      value: isKept || OWNER.test(becomes) ? "" : becomes,
      submit: "Use it",
      onSubmit: (/** @type {string} */ name) =>
        story.submit(view, "set_kin", { word, becomes: name }),
    });
  const value = isKept ? "kept" : becomes.replace(OWNER, `${owner} `);
  return row(`“${word}”`, places, value, (anchor) =>
    menu(anchor, [
      { label: `Keep “${word}”`, run: set(word) },
      relation && { label: `“${owner} ${relation}”`, run: set(`my ${relation}`) },
      { label: "A name…", run: askName },
    ]),
  );
}

/**
 * @param {Story} story
 * @param {View} view
 * @param {Book} book
 */
function editDescriptions(story, view, { descriptions, barred }) {
  const off = new Set(barred);
  const unused = barred.map((words) => ({ person: "Not used", words, places: 0 }));
  const all = [...descriptions, ...unused];
  const boxes = all.map(({ words }) => {
    function onchange() {
      if (!off.delete(words)) off.add(words);
      all.forEach((each, at) => (boxes[at].checked = !off.has(each.words)));
    }
    return h("input", { type: "checkbox", checked: !off.has(words), onchange });
  });
  const rows = all.map(({ person, words, places }, at) => [
    person !== all[at - 1]?.person && h("h3.eyebrow", person),
    h("label", boxes[at], h("span", words), places > 0 && h("span.faint", count(places, "place"))),
  ]);
  const note = "Those that are ticked may take a pronoun’s place. Add others under Edit cast.";
  dialog({
    title: "Descriptions",
    body: [h("p.faint", note), h(".descriptions", rows)],
    submit: "Save",
    onSubmit: () => story.submit(view, "bar_descriptions", { barred: [...off] }),
  });
}

/**
 * @param {Story} story
 * @param {View} view
 * @param {Book} book
 */
function rows(story, view, book) {
  const owner = OWNERS[book.pronouns ?? "they"];
  const thoughts = Object.entries(THOUGHTS).map(([key, [, label, hint]]) => ({
    label,
    hint,
    run: () => story.act("set_thoughts", { thoughts: key }),
  }));
  const used = book.descriptions.reduce((sum, each) => sum + each.places, 0);
  const allowed = new Set(book.descriptions.map((each) => each.words)).size;
  return [
    ...book.relatives.map((relative) => relativeRow(story, view, relative, owner)),
    book.thought_places > 0 &&
      row("Thoughts", book.thought_places, THOUGHTS[book.thoughts][0], (at) => menu(at, thoughts)),
    allowed + book.barred.length > 0 &&
      row("Descriptions", used, `${allowed} allowed`, () => editDescriptions(story, view, book)),
  ].filter(Boolean);
}

/**
 * The offer of another name rate. Once declined, it comes back after twice as many choices.
 * @param {Story} story
 * @param {View} view
 * @param {Offer | null} offer
 * @param {HTMLElement} node
 */
function drawOffer(story, view, offer, node) {
  const key = `pov-assistant:rate:${view.id}:${offer?.rate}`;
  if (!offer || offer.times < 2 * Number(localStorage.getItem(key))) return fill(node);
  function decline() {
    localStorage.setItem(key, String(offer?.times));
    fill(node);
  }
  const [chose, over] = offer.chose_names ? ["a name", "a pronoun"] : ["a pronoun", "a name"];
  const accept = () => story.act("set_rate", { rate: offer.rate });
  return fill(
    node,
    h("p", `You have chosen ${chose} over ${over} ${offer.times} times.`),
    h(
      ".spread",
      button(".link", accept, `Use names ${offer.chose_names ? "more" : "less"} often`),
      button(".link", decline, "No, thanks"),
    ),
  );
}

/**
 * The counts go over the whole book, so they are fetched once the writer pauses.
 * @param {Story} story
 */
export function bookSettings(story) {
  let drawn = "";
  const counts = Object.fromEntries(Object.keys(STEPS).map((step) => [step, h("small")]));
  const labels = Object.entries(STEPS).map(([step, label]) => [step, [label, counts[step]]]);
  const steps = segmented("How thorough", Object.fromEntries(labels), null, (/** @type {string} */ step) =>
    story.act("set_thoroughness", { step }),
  );
  const thoroughness = h(".thoroughness", h("p.faint.rate", "How thorough"), steps);
  const [once, offer] = [h("section.set-once", { hidden: true }), h(".rate-offer", { role: "status" })];

  /** @param {View} view */
  const keyOf = (view) => `${view.id} ${view.version}`;

  const refresh = debounced(300, async (/** @type {View} */ view) => {
    /** @type {Book | null} */
    const book = await call("story/book", { id: view.id }).catch(() => null);
    if (!story.view || keyOf(story.view) !== keyOf(view)) return;
    // The next action meets the same failure and says why, and then this is asked for again.
    if (!book) return void (drawn = "");
    for (const step in counts) fill(counts[step], number(book.left[step]));
    const found = rows(story, view, book);
    fill(once, h("h3.eyebrow", "Set once for the book"), found).hidden = !found.length;
    drawOffer(story, view, book.offer, offer);
  });

  /** @param {View} view */
  function draw(view) {
    steps.value = view.step;
    if (drawn === keyOf(view)) return;
    if (!drawn.startsWith(`${view.id} `)) {
      for (const node of [once, offer, ...Object.values(counts)]) fill(node);
      once.hidden = true;
    }
    drawn = keyOf(view);
    if (view.step) fill(counts[view.step], number(view.left));
    refresh(view);
  }

  return { thoroughness, once, offer, draw };
}
