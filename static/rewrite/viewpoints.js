// For a story told as "she" or "he": finds its characters, and lets the writer pick who tells it.

import { call } from "../shared/bridge.js";
import { count, fill, h } from "../shared/dom.js";
import { button, errorLine, working } from "../shared/widgets.js";

/**
 * @typedef {{ name: string, aliases: string[], pronouns: string | null }} Narrator
 * @typedef {Narrator & { id: number, mentions: number }} Character
 * @typedef {{ characters: Character[], leaders: (number | null)[] }} Found
 */

const AT_FIRST = 8;

/**
 * @param {object} page
 * @param {() => Promise<{ source: unknown, device: string } | null>} page.asked Null if no text.
 * @param {() => string} page.chosen The name in the narrator's field.
 * @param {(character: Character) => void} page.onPick
 * @param {(characters: Character[]) => void} page.onFound
 * @param {(leaders: (Character | undefined)[]) => void} page.onByChapter
 */
export function viewpointPicker({ asked, chosen, onPick, onFound, onByChapter }) {
  /** @type {Found | null} */
  let found = null;
  let [showsAll, isBusy, text] = [false, false, ""];
  const [list, progress, error] = [h("div"), h("div"), errorLine()];
  const node = h(".viewpoints", { hidden: true }, list, progress, error);

  async function find() {
    error.clear();
    try {
      const wanted = await asked();
      if (!wanted || isBusy) return;
      const read = text;
      isBusy = list.hidden = true;
      const result = await working(progress, (await call("story/find_characters", wanted)).job);
      if (read === text) show(result);
      list.querySelector("button")?.focus();
    } catch (problem) {
      if (/** @type {{ kind?: string }} */ (problem).kind !== "Cancelled") error.show(problem);
    }
    isBusy = list.hidden = false;
  }

  /** @param {Found | null} next */
  function show(next) {
    [found, showsAll] = [next, false];
    onFound(found?.characters ?? []);
    draw();
  }

  /** @param {Character} character */
  function option(character) {
    const note = [character.pronouns, count(character.mentions, "mention")].filter(Boolean);
    const onclick = () => onPick(character);
    const attributes = { type: "button", "data-name": character.name, onclick };
    return h("button.btn", attributes, character.name, h("small", note.join(" · ")));
  }

  /** @param {Found} result */
  function byChapter({ characters, leaders }) {
    const each = leaders.map((id) => characters.find((character) => character.id === id));
    const names = [...new Set(each.flatMap((character) => character?.name ?? []))];
    if (names.length < 2) return null;
    return h(
      "p",
      `The chapters seem to follow ${new Intl.ListFormat("en-GB").format(names)}. `,
      button(".link", () => onByChapter(each), "Give each their own chapters"),
    );
  }

  function showAll() {
    showsAll = true;
    draw();
  }

  function draw() {
    if (!found) {
      const finder = button(".link", find, "pick from the characters in the text");
      return void fill(list, h("p", "Whose story is it? Type their name below, or ", finder, "."));
    }
    const { characters } = found;
    const hidden = showsAll ? 0 : Math.max(characters.length - AT_FIRST, 0);
    const options = characters.slice(0, characters.length - hidden).map(option);
    fill(
      list,
      h("p", options.length ? "Whose story is it?" : "No character was found: type a name below."),
      h(
        ".viewpoint-options",
        { role: "group", "aria-label": "Characters found" },
        options,
        hidden > 0 && button(".link", showAll, `${hidden} more`),
      ),
      byChapter(found),
    );
    mark();
  }

  /** Shows which character's name is in the field. */
  function mark() {
    for (const each of list.querySelectorAll("[data-name]"))
      each.setAttribute("aria-pressed", String(each.getAttribute("data-name") === chosen()));
  }

  /**
   * What was found holds only while the chapters and their words stay the same.
   * @param {object[]} chapters
   */
  function setChapters(chapters) {
    const now = JSON.stringify(chapters);
    if (now !== text) show(null);
    text = now;
  }

  /** @param {{ found: Found | null, text: string }} state */
  function restore(state) {
    text = state.text;
    show(state.found);
  }

  draw();
  const reset = () => restore({ found: null, text: "" });
  return { node, mark, setChapters, state: () => ({ found, text }), restore, reset };
}
