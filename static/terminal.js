// Opens the terminal, and decides which keys are its own.

import { element } from "./status.js";
import { Terminal } from "./vendor/xterm.mjs";

const FONT = "Soliterm";
/** After this long, the game starts without it. */
const FONT_TIMEOUT_MS = 8000;

/** @returns {{ terminal: Terminal, holder: HTMLElement }} */
export function openTerminal() {
  const holder = element("terminal", HTMLElement);
  const terminal = new Terminal({
    fontFamily: "monospace",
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
  return { terminal, holder };
}

/**
 * xterm.js measures a font when it is given its name, so the font must be there first.
 * @param {Terminal} terminal
 * @returns {Promise<boolean>} whether it could be loaded
 */
export async function loadFont(terminal) {
  const faces = ["400", "700"].map((weight) => document.fonts.load(`${weight} 1em ${FONT}`).catch(() => []));
  const loading = Promise.all(faces).then((all) => all.every((found) => found.length > 0));
  /** @type {Promise<boolean>} */
  const timeout = new Promise((done) => setTimeout(() => done(false), FONT_TIMEOUT_MS));
  const isLoaded = await Promise.race([loading, timeout]);
  if (isLoaded) terminal.options.fontFamily = `${FONT}, monospace`;
  return isLoaded;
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
