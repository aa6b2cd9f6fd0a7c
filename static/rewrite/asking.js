// Questions that take the place of a change's wordings: who is meant, and one or several.

import { call } from "../shared/bridge.js";
import { dialog } from "../shared/dialog.js";
import { count, fill, h } from "../shared/dom.js";
import { kbd } from "../shared/keys.js";
import { button, labelled, rankedOption } from "../shared/widgets.js";

/**
 * @typedef {{ id: number, name: string, current: boolean }} Person
 * @typedef {{ name: string | null, people: Person[], run: number[][], asks: boolean }} Who
 * @typedef {{ at: number[], state: string, text: string, who: Who | null,
 *   flags: { kind: string }[] }} Item
 * @typedef {{ id: number, version: number, item: Item | null }} View
 * @typedef {{ view: View,
 *   act: (action: string, values?: (view: View) => unknown) => Promise<void>,
 *   submit: (view: View, action: string, values: object) => Promise<void>,
 *   afterwards: (task: (view: View) => unknown) => Promise<void> }} Story
 */

const FIRST_SHOWN = 12;

/** @param {Item | null} item */
const asksNumber = (item) =>
  item?.state === "check" && item.flags.some((flag) => flag.kind === "number");

/**
 * The whole cast, and a field for someone who is not in it.
 * @param {Story} story
 * @param {View} view
 * @param {boolean} alone
 */
async function chooseFromCast(story, view, alone) {
  /** @type {{ characters: { character: { id: number, names: string[] } }[],
   *   settings: { merges: number[][] } }} */
  const { characters, settings } = await call("story/settings", { id: view.id });
  const merged = new Set(settings.merges.map(([id]) => id));
  const cast = characters
    .map(({ character }) => character)
    .filter(({ id, names }) => names.length > 0 && !merged.has(id));
  /** @type {number | null} */
  let picked = null;
  const list = h(".cast-list");
  const input = h("input.entry", { autocomplete: "off", oninput: () => draw(FIRST_SHOWN) });

  /** @param {number} most */
  function draw(most) {
    const wanted = input.value.trim().toLowerCase();
    const found = cast.filter(({ names }) => names.join(" ").toLowerCase().includes(wanted));
    const rows = found.slice(0, most).map(({ id, names }) => {
      const pick = () => {
        picked = id;
        input.form.requestSubmit();
      };
      return button(".option", pick, h("span.option-text", names[0]), h("span.faint", names[1]));
    });
    const more = button(".link", () => draw(found.length), `${found.length - most} more`);
    const none = h("p.faint", "Nobody in the cast has this name, so it is added.");
    fill(list, rows, found.length > most && more, wanted && !found.length && none);
  }

  function onSubmit() {
    const typed = input.value.trim().toLowerCase();
    const known = cast.find(({ names }) => names.some((name) => name.toLowerCase() === typed));
    const person = picked ?? known?.id ?? input.value;
    picked = null;
    return story.submit(view, "say_who", { person, alone });
  }

  draw(FIRST_SHOWN);
  const body = [labelled("Name", input, "of anyone in the book, or a new one"), list];
  dialog({ title: "Who is meant?", body, submit: "Use this name", onSubmit });
  input.focus();
}

/**
 * @param {Story} story
 * @param {() => void} redraw
 */
export function questions(story, redraw) {
  // Each is the place and the version at which the writer set it, and lapses with them.
  let [turned, single] = ["", ""];
  const here = () => `${story.view.version} ${story.view.item?.at}`;
  const isAlone = () => single === here();

  /** @param {Item | null} item */
  const asksWho = (item) => Boolean(item?.who) && item?.who?.asks !== (turned === here());

  /** Goes from the wordings to the people, and back. */
  const turn = () =>
    story.afterwards(() => {
      turned = turned === here() ? "" : here();
      redraw();
    });

  const someoneElse = () =>
    story.afterwards((view) => view.item?.who && chooseFromCast(story, view, isAlone()));

  /**
   * Answers with the option at this place. What it returns tells, once that is done, whether
   * there was a question.
   * @param {number} at
   */
  function answer(at) {
    let wasAsked = false;
    story.act("say_who", ({ item }) => {
      wasAsked = asksWho(item) && !asksNumber(item);
      const person = wasAsked && item?.who?.people[at];
      return person && { person: person.id, alone: isAlone() };
    });
    story.act("say_number", ({ item }) => {
      if (wasAsked) return null;
      wasAsked = asksNumber(item);
      return wasAsked && at < 2 && { plural: at === 1 };
    });
    return () => wasAsked;
  }

  /** @param {string} key @param {() => unknown} onclick @param {string} text */
  const minor = (key, onclick, text) => button(".option.minor", onclick, kbd(key), h("span", text));

  /** @param {Who} who */
  function people(who) {
    function onchange() {
      single = isAlone() ? "" : here();
      redraw();
    }
    const box = h("input", { type: "checkbox", checked: !isAlone(), onchange });
    return [
      who.people.map(({ name, current }, at) =>
        rankedOption({ key: String(at + 1), text: name, current, onclick: () => answer(at) }),
      ),
      minor("S", someoneElse, "Someone else…"),
      who.run.length > 1 &&
        h("label.whole-run", box, `For all ${count(who.run.length, "pronoun")} that are lit`),
      minor("W", turn, "Choose the wording instead"),
    ];
  }

  /**
   * The open question's options, or else these wordings.
   * @param {Item} item
   * @param {unknown} wordings
   */
  function options(item, wordings) {
    if (asksNumber(item))
      return ["One: singular verbs", "Several: plural verbs"].map((text, at) =>
        rankedOption({ key: String(at + 1), text, onclick: () => answer(at) }),
      );
    if (item.who && asksWho(item)) return people(item.who);
    const label = item.who?.name ? `Not ${item.who.name}? Say who is meant` : "Say who is meant";
    return [wordings, item.who && minor("W", turn, label)];
  }

  /** The pronouns that an answer would hold for. @param {Item | null} item */
  const lit = (item) => (item?.who && asksWho(item) && !isAlone() ? item.who.run : []);

  return { answer, options, lit, asksWho, turn, someoneElse };
}
