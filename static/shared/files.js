// Files into and out of the page. They go straight between the browser and Python's memory.

import { h } from "./dom.js";

const LARGEST_FILE = 200e6; // as in pov_assistant/limits.py; a larger file is not even read

/** A `File` as Python's `Upload`. */
export function readFile(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) {
      throw new Error(
        `${file.name} is over ${LARGEST_FILE / 1e6} MB: split it, or remove its pictures.`,
      );
    }
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read: choose a single file.`));
    reader.readAsDataURL(file);
  });
}

/** Saves what Python's `download` returned. */
export async function saveFile({ name, data }) {
  const blob = await (await fetch(`data:application/octet-stream;base64,${data}`)).blob();
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the system's file picker. Any kind can be picked: Python explains those it cannot read. */
export function pickFile(onFile) {
  const input = h("input", { type: "file", onchange: () => onFile(input.files[0]) });
  input.click();
}

/** Lets a file be dropped on `element`, which has the class "dropping" meanwhile. */
export function acceptDrop(element, onFile) {
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    onFile(event.dataTransfer.files[0]);
  });
}
