// The two rows that say what to change: the person and the tense.

import { fill, h } from "../shared/dom.js";
import { segmented, select } from "../shared/widgets.js";

/**
 * @typedef {{ person: number, to_person: number | null, to_tense: string | null }} Change
 * @typedef {{ person: number, tense: string | null }} Guess
 */

const PERSONS = { 1: "“I”", 2: "“you”", 3: "“she” or “he”" };
const AS_IT_IS = ["", "as it is"];
const TENSES = [AS_IT_IS, ["past", "past"], ["present", "present"]];
const USUAL = { person: 1, to_person: 3, to_tense: null };

/**
 * The rows. A guess from the text sets the left sides, until the writer has chosen the person.
 * `node` gets a "change" event whenever their values change, whoever changed them.
 * @param {Change} [initial]
 */
export function changeFields(initial = USUAL) {
  let isChosen = false;
  const from = segmented("Told as", PERSONS, 1, (/** @type {string} */ person) => {
    isChosen = true;
    setPerson(Number(person));
  });
  const to = select("Retell it as", [], "");
  const tense = select("Put it in the tense", TENSES, "");
  const written = h("span.written-tense");
  const arrow = () => h("span.faint", { "aria-hidden": true }, "→");
  const node = h(
    ".change-fields",
    [h("span.change-name", "Told as"), from, arrow(), to],
    [h("span.change-name", "Tense"), written, arrow(), tense],
  );

  /** @returns {Change} */
  const get = () => ({
    person: Number(from.value),
    to_person: Number(to.value) || null,
    to_tense: tense.value || null,
  });

  /** @param {Change} change */
  function set({ person, to_person, to_tense }) {
    from.value = person;
    const others = Object.entries(PERSONS).filter(([key]) => Number(key) !== person);
    fill(
      to,
      [...others, AS_IT_IS].map(([value, text]) => h("option", { value }, text)),
    );
    to.value = to_person ?? "";
    tense.value = to_tense ?? "";
    node.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {number} person */
  function setPerson(person) {
    const { to_person, to_tense } = get();
    const usual = person === 3 ? 1 : 3;
    const wasUsual = to_person === (to.querySelector("[value='3']") ? 3 : 1);
    set({ person, to_person: wasUsual || to_person === person ? usual : to_person, to_tense });
  }

  /** @param {Guess | undefined} found */
  function guess(found) {
    fill(written, found?.tense ?? "as written");
    if (found && !isChosen) setPerson(found.person);
  }

  /** Only a change to or from the third person needs to know whose story it is. */
  function needsName() {
    const { person, to_person } = get();
    return to_person !== null && (person === 3 || to_person === 3);
  }

  /** @param {Change & { isChosen: boolean }} state */
  function restore(state) {
    isChosen = state.isChosen;
    set(state);
  }

  guess(undefined);
  set(initial);
  const state = () => ({ ...get(), isChosen });
  const reset = () => restore({ ...USUAL, isChosen: false });
  return { node, get, guess, needsName, state, restore, reset };
}
