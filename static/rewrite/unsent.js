// Keeps what is on the start page over a reload. It is the tab's own, and goes when the tab closes.

const KEY = "pov-assistant.start";

/**
 * A part of the form. `state()` gives what `restore` takes, and can be written as JSON.
 * @typedef {{ state: () => any, restore: (state: any) => unknown, reset: () => unknown }} Part
 */

/**
 * Restores the parts, in order, and saves them whenever the page is hidden or left.
 * @param {Record<string, Part>} parts
 * @returns {{ reset: () => void }} Empties the form and the saved copy.
 */
export function keepOverReload(parts) {
  const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  for (const [name, part] of Object.entries(parts)) if (name in stored) part.restore(stored[name]);

  function save() {
    const states = Object.entries(parts).map(([name, part]) => [name, part.state()]);
    const all = Object.fromEntries(states);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(all));
    } catch {
      // A browser keeps about 5 MB. The box will ask for the manuscript again by its name.
      const source = { name: all.source.name ?? "The text", tooLarge: true };
      sessionStorage.setItem(KEY, JSON.stringify({ ...all, source }));
    }
  }
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);

  return {
    reset() {
      for (const part of Object.values(parts)) part.reset();
      sessionStorage.removeItem(KEY);
    },
  };
}
