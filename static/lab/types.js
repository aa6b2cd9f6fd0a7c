// The dialogs that add, change, merge and delete a type.

import { dialog, menu, notify } from "../shared/dialog.js";
import { count, h } from "../shared/dom.js";
import { MOD } from "../shared/keys.js";
import { labelled, select } from "../shared/widgets.js";

function typeDialog({ title, submit, type = {}, onSubmit }) {
  const name = h("input.entry", { value: type.name, placeholder: "spell", autocomplete: "off" });
  const description = h("input.entry", {
    value: type.description,
    placeholder: "a charm or curse",
    autocomplete: "off",
  });
  const body = [
    labelled("Name", name),
    labelled("Description", description, "optional; the suggestions use it"),
  ];
  dialog({
    title,
    body,
    submit,
    onSubmit: () => onSubmit({ name: name.value, description: description.value }),
  });
  name.select();
}

export function addType(lab, onAdded = () => {}) {
  async function onSubmit(values) {
    const view = await lab.save("add_type", values);
    if (view) onAdded(view.types.at(-1).id);
  }
  typeDialog({ title: "Add a type", submit: "Add", onSubmit });
}

export const typeSelect = (label, types) =>
  select(
    label,
    types.map((type) => [type.id, type.name]),
    types[0]?.id,
  );

export function typeMenu(lab, type, anchor, onLabel) {
  const others = lab.view.types.filter((other) => other.id !== type.id);
  const labels = count(type.count, "label");

  function edit() {
    const onSubmit = (values) => lab.save("edit_type", { type: type.id, ...values });
    typeDialog({ title: `Change “${type.name}”`, submit: "Save", type, onSubmit });
  }

  function merge() {
    const into = typeSelect("Merge into", others);
    const body = [labelled("Merge into", into), h("p", `Its ${labels} will have that type.`)];
    const onSubmit = () => lab.save("remove_type", { type: type.id, into: into.value });
    dialog({ title: `Merge “${type.name}”`, body, submit: "Merge", onSubmit });
  }

  function remove() {
    async function onSubmit() {
      await lab.save("remove_type", { type: type.id });
      notify(`Deleted “${type.name}” and its ${labels}. ${MOD}+Z brings them back.`);
    }
    const body = h("p", `${labels} will go with it. You can undo this.`);
    dialog({ title: `Delete “${type.name}”?`, body, submit: "Delete", danger: true, onSubmit });
  }

  menu(anchor, [
    lab.focus && lab.mode === "text" && { label: `Label “${lab.words(lab.focus)}”`, run: onLabel },
    { label: "Rename or describe…", run: edit },
    others.length > 0 && { label: "Merge into another type…", run: merge },
    { label: "Delete…", hint: labels, run: remove },
  ]);
}
