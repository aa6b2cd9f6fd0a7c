// The History tab.

import { call, queue } from "../shared/bridge.js";
import { askText, dialog } from "../shared/dialog.js";
import { debounced, fill, h } from "../shared/dom.js";
import { saveFile } from "../shared/files.js";
import { goTo, register } from "../shared/tabs.js";
import { button, errorLine } from "../shared/widgets.js";
import { entryCard } from "./entry.js";

export function mount(element) {
  const label = "Search titles, narrators and text";
  const oninput = debounced(150, refresh);
  const search = h("input.entry", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput,
  });
  const [list, where, error, inTurn] = [h("div"), h("p.faint"), errorLine(), queue()];
  const act = (work) => () => work().catch(error.show);
  const backUp = act(() => call("history/backup").then(saveFile).then(error.clear));
  const erase = act(() => call("history/finish_erasing").then(refresh));
  const backups = h(
    ".spread",
    h(
      "p.faint",
      "The app keeps a copy from each of its last five days of use. To put one back, or a backup of your own, stop the app and run ",
      h("code", "pov-assistant restore"),
    ),
    button(".btn", backUp, "Save a backup"),
  );
  const remains = h(
    "p.offer",
    { hidden: true },
    "Some text that you deleted may still be in the history’s file. ",
    button(".link", erase, "Finish erasing"),
  );

  function refresh() {
    return inTurn(async () => {
      const { entries, path, unerased } = await call("history/entries", { search: search.value });
      error.clear();
      search.hidden = !entries.length && !search.value;
      remains.hidden = !unerased;
      backups.hidden = search.hidden;
      fill(list, entries.length ? h("ul", entries.map(row)) : nothing());
      fill(where, "Your history is stored on this computer only, in ", h("code", path));
    }).catch(error.show);
  }

  function nothing() {
    if (search.value) return h("p", `Nothing in your history has “${search.value}”.`);
    return h(
      "p",
      "Nothing here yet. ",
      button(".link", () => goTo("rewrite", {}), "Rewrite a story"),
    );
  }

  function row(entry) {
    const controls = [
      button(".btn.quiet", () => rename(entry), "Rename"),
      button(".btn.quiet", () => remove(entry), "Delete"),
    ];
    return entryCard(entry, h("div", controls));
  }

  function rename({ tab, id, title }) {
    const onSubmit = (title) => call("history/rename", { tab, id, title }).then(refresh);
    askText({ title: "Rename", label: "Title", value: title, submit: "Rename", onSubmit });
  }

  function remove({ tab, id, title }) {
    dialog({
      title: `Delete “${title}”?`,
      body: h(
        "p",
        "Its text and all your work on it are erased from the history for good, and the app’s daily copies are replaced by one without it. Your own files and backups are not touched, nor is a history that a restore set aside.",
      ),
      submit: "Delete",
      danger: true,
      onSubmit: () => call("history/delete", { tab, id }).finally(refresh),
    })
      .querySelector("[type=button]")
      .focus();
  }

  fill(
    element,
    h(
      ".history",
      h("header", h("h1.headline", "History"), search),
      [error, remains, list, where, backups],
    ),
  );
  register("history", element, refresh);
}
