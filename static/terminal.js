// Opens the terminal, and decides which keys are its own.

import { element } from "./status.js";
import { Terminal } from "./vendor/xterm.mjs";

const FONT = "Soliterm";

/** @returns {Promise<{ terminal: Terminal, holder: HTMLElement, hasFont: boolean }>} */
export async function openTerminal() {
  // xterm.js measures the font as it opens, so the font must be there first.
  const faces = ["400", "700"].map((weight) => document.fonts.load(`${weight} 1em ${FONT}`).catch(() => []));
  const hasFont = (await Promise.all(faces)).every((found) => found.length > 0);
  const holder = element("terminal", HTMLElement);
  const terminal = new Terminal({
    fontFamily: hasFont ? `${FONT}, monospace` : "monospace",
    scrollback: 0,
    cursorBlink: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    cursorStyle: "bar",
    cursorInactiveStyle: "none",
  });
  terminal.open(holder);
  terminal.textarea?.setAttribute("aria-label", "Type a move or a command");
  terminal.attachCustomKeyEventHandler((event) => !isBrowserKey(event, terminal));
  holder.addEventListener("click", () => terminal.focus());
  terminal.focus();
  return { terminal, holder, hasFont };
}

/**
 * Tab, paste, copy, reload, Back and the function keys stay the browser's.
 * @param {KeyboardEvent} event
 * @param {Terminal} terminal
 * @returns {boolean}
 */
function isBrowserKey({ key, ctrlKey, altKey }, terminal) {
  const withControl = ["v", "r", "l", "+", "-", "0"].includes(key) || (key === "c" && terminal.hasSelection());
  return key === "Tab" || /^F\d+$/.test(key) || (ctrlKey && withControl) || (altKey && key.startsWith("Arrow"));
}
