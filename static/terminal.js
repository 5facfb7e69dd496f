// The terminal: its look, its size, and fingers.

import { element } from "./status.js";
import { FitAddon } from "./vendor/addon-fit.mjs";
import { Terminal } from "./vendor/xterm.mjs";

const LARGEST_FONT = 20;
const SMALLEST_FONT = 8;

/** Warmer shades for some of the 256 colours that the game asks for. @type {Record<number, string>} */
const SHADES = {
  19: "#173a96",
  22: "#17502f",
  25: "#27548f",
  29: "#62c48c",
  52: "#5f1410",
  94: "#5e4320",
  124: "#8f1a10",
  166: "#f09a3e",
  167: "#f0857a",
  180: "#d9b382",
  231: "#fbf7ef",
  244: "#a39686",
};

/** @returns {Terminal} */
export function openTerminal() {
  const holder = element("terminal", HTMLElement);
  const extendedAnsi = Array.from({ length: 240 }, (_, at) => SHADES[at + 16] ?? "");
  const terminal = new Terminal({
    fontFamily: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
    scrollback: 0,
    cursorBlink: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    cursorStyle: "bar",
    cursorInactiveStyle: "none",
    theme: { background: "#191512", foreground: "#eee4d6", cursor: "#f09a3e", extendedAnsi },
  });
  const fitter = new FitAddon();
  terminal.loadAddon(fitter);
  terminal.open(holder);
  terminal.textarea?.setAttribute("aria-label", "Type a move or a command");
  terminal.attachCustomKeyEventHandler((event) => !isBrowserKey(event, terminal));

  const refit = () => fit(terminal, fitter, holder);
  new ResizeObserver(refit).observe(holder);
  refit();
  // Safari lays its keyboard over the page, and does not resize it.
  visualViewport?.addEventListener("resize", () => {
    if (visualViewport?.scale === 1) document.body.style.setProperty("--height", `${visualViewport.height}px`);
  });
  takeTouches(terminal, holder);
  offerKeyboard(terminal);
  terminal.focus();
  return terminal;
}

/**
 * Tab, paste, copy, reload and the function keys stay the browser's.
 * @param {KeyboardEvent} event
 * @param {Terminal} terminal
 * @returns {boolean}
 */
function isBrowserKey({ key, ctrlKey }, terminal) {
  const withControl = ["v", "r", "l", "+", "-", "0"].includes(key) || (key === "c" && terminal.hasSelection());
  return key === "Tab" || /^F\d+$/.test(key) || (ctrlKey && withControl);
}

/**
 * Takes the largest font that shows the full layout, or on a phone the narrow one.
 * @param {Terminal} terminal
 * @param {FitAddon} fitter
 * @param {HTMLElement} holder
 */
function fit(terminal, fitter, holder) {
  const [cols, rows] = holder.clientWidth < 700 ? [40, 22] : [80, 24];
  for (let size = LARGEST_FONT; size >= SMALLEST_FONT; size -= 0.5) {
    terminal.options.fontSize = size;
    const room = fitter.proposeDimensions();
    if (!room || (room.cols >= cols && room.rows >= rows)) break;
  }
  fitter.fit();
}

/**
 * Sends a finger as the mouse. Left to xterm.js, a tap would raise the keyboard and a drag do nothing.
 * @param {Terminal} terminal
 * @param {HTMLElement} holder
 */
function takeTouches(terminal, holder) {
  /** @type {(action: "M" | "m") => (event: TouchEvent) => void} */
  const report = (action) => (event) => {
    event.stopPropagation();
    const [touch] = event.changedTouches;
    const screen = holder.querySelector(".xterm-screen")?.getBoundingClientRect();
    if (!touch || !screen || event.touches.length > (action === "M" ? 1 : 0)) return;
    // Cancelling the end stops the browser's own click, and leaves pinching to zoom alone.
    if (action === "m" && event.cancelable) event.preventDefault();
    const col = Math.floor(((touch.clientX - screen.left) / screen.width) * terminal.cols) + 1;
    const row = Math.floor(((touch.clientY - screen.top) / screen.height) * terminal.rows) + 1;
    if (col > 0 && row > 0) terminal.input(`\x1b[<0;${col};${row}${action}`);
  };
  holder.addEventListener("touchstart", report("M"), { capture: true, passive: true });
  holder.addEventListener("touchend", report("m"), { capture: true });
}

/** A phone's keyboard stays down until its button is pressed. @param {Terminal} terminal */
function offerKeyboard(terminal) {
  const button = element("keyboard", HTMLButtonElement);
  /** @param {boolean} wanted */
  const set = (wanted) => {
    terminal.textarea?.setAttribute("inputmode", wanted ? "text" : "none");
    button.setAttribute("aria-pressed", String(wanted));
  };
  set(false);
  button.addEventListener("click", () => {
    terminal.blur();
    set(button.getAttribute("aria-pressed") !== "true");
    terminal.focus();
  });
}
