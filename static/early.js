// Keeps the keys that are pressed before the game can take them.
// It is no module, so it runs before the rest has loaded.

{
  /** What a terminal sends for each. @type {Record<string, string>} */
  const named = {
    Enter: "\r",
    Backspace: "\x7f",
    ArrowUp: "\x1b[A",
    ArrowDown: "\x1b[B",
    ArrowRight: "\x1b[C",
    ArrowLeft: "\x1b[D",
  };
  let keys = "";
  /** @param {KeyboardEvent} event */
  const keep = (event) => {
    const sent = event.key.length === 1 ? event.key : named[event.key];
    if (!sent || event.ctrlKey || event.metaKey || event.altKey) return;
    keys += sent;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", keep, true);
  // app.js asks for them once it has a session.
  const handOver = (/** @type {Event} */ event) => {
    removeEventListener("keydown", keep, true);
    /** @type {CustomEvent<(keys: string) => void>} */ (event).detail(keys);
  };
  addEventListener("early-keys", handOver, { once: true });
}
