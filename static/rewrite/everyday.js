// The field for a narrator's everyday name. Until one is typed, it shows the one that will be used.

import { call } from "../shared/bridge.js";
import { debounced, fill, h } from "../shared/dom.js";

/** @param {() => { name: string, aliases: string[] }} names */
export function everydayField(names) {
  const input = h("input.entry", { autocomplete: "off" });
  const note = h("small");
  const node = h("label.everyday", { hidden: true }, h("span", "Everyday name"), input, note);

  const lookUp = debounced(200, async () => {
    const asked = names();
    if (!asked.name.trim()) return;
    const [name, said] = await call("story/everyday_name", asked).then(
      (/** @type {string} */ found) => [found, "What the narration mostly uses. Type to change it."],
      (/** @type {Error} */ problem) => ["", problem.message],
    );
    if (JSON.stringify(names()) !== JSON.stringify(asked)) return;
    input.placeholder = name;
    fill(note, said);
  });

  function update() {
    node.hidden = !names().name.trim();
    if (!node.hidden) lookUp();
  }

  return { node, input, update };
}
