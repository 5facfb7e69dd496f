// A phone's keyboard: its button, and the text that it composes.

import { element } from "./status.js";

/** @typedef {import("./vendor/xterm.mjs").Terminal} Terminal */

/** The key code of every key of a keyboard that composes words. */
const COMPOSING = 229;

/**
 * The keyboard stays down until its button is pressed.
 * @param {Terminal} terminal
 * @param {(isOpen: boolean) => void} onChange
 * @returns {() => boolean} tells whether it is open
 */
export function offerKeyboard(terminal, onChange) {
  const button = element("keyboard", HTMLButtonElement);
  const isOpen = () => button.getAttribute("aria-pressed") === "true";
  /** @param {boolean} wanted */
  const set = (wanted) => {
    terminal.textarea?.setAttribute("inputmode", wanted ? "text" : "none");
    button.setAttribute("aria-pressed", String(wanted));
  };
  set(false);
  button.addEventListener("click", () => {
    terminal.blur();
    set(!isOpen());
    terminal.focus();
    onChange(isOpen());
  });
  return isOpen;
}

/**
 * xterm.js can hear of one composed letter by three routes, and send it each time. So it is kept from all
 * of them, and each change to its text field is sent once, as the keys that would have made it.
 * @param {Terminal} terminal
 * @param {HTMLElement} holder
 */
export function handleComposedText(terminal, holder) {
  let before = "";
  const text = () => terminal.textarea?.value ?? "";
  for (const name of ["compositionstart", "compositionupdate", "compositionend", "keypress", "input"]) {
    holder.addEventListener(name, (event) => event.stopPropagation(), true);
  }
  holder.addEventListener("keydown", (event) => event.keyCode === COMPOSING && event.stopPropagation(), true);
  // For copying, xterm.js selects text of its own in the field, which was never typed.
  const isCopy = () => terminal.textarea?.selectionStart !== terminal.textarea?.selectionEnd;
  holder.addEventListener("beforeinput", (event) => (before = !event.isComposing && isCopy() ? "" : text()), true);
  /** @param {Event} event */
  const sendChange = (event) => {
    const wasPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (!wasPasted) terminal.input(keysBetween([...before], [...text()]));
    before = text();
  };
  holder.addEventListener("input", sendChange, true);
}

/**
 * @param {string[]} before
 * @param {string[]} after
 * @returns {string}
 */
function keysBetween(before, after) {
  let kept = 0;
  while (kept < before.length && before[kept] === after[kept]) kept++;
  return "\x7f".repeat(before.length - kept) + after.slice(kept).join("").replaceAll("\n", "\r");
}
