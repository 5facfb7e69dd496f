// The colours of the page and its terminal. The session picks which of the 256 go where.

import { attempt } from "./tab.js";

/** @typedef {"dark" | "light" | "contrast"} Theme */

/** A copy of the player's choice, for the moment before the session has read it. */
const CHOSEN = "soliterm-theme";

/** Warmer shades for some of the 256 colours. High contrast does without. @type {Record<number, string>} */
const SHADES = {
  19: "#173a96",
  22: "#17502f",
  23: "#17502f",
  25: "#27548f",
  28: "#1c7038",
  29: "#62c48c",
  33: "#7fa9f5",
  52: "#6b1510",
  124: "#9c1c10",
  130: "#9a4700",
  160: "#bd1f16",
  166: "#f09a3e",
  167: "#f0857a",
  180: "#d9b382",
  214: "#f09a3e",
  231: "#fbf7ef",
  238: "#382f27",
  239: "#6f4e26",
  241: "#675c4f",
  244: "#a39686",
  248: "#b5a999",
  253: "#e6dac7",
  254: "#e9e2d4",
};

const [light, contrast] = ["color-scheme: light", "contrast: more"].map((it) => matchMedia(`(prefers-${it})`));

/** @returns {Theme} */
export const systemTheme = () => (contrast.matches ? "contrast" : light.matches ? "light" : "dark");

/**
 * @param {import("./vendor/xterm.mjs").Terminal} terminal
 * @param {(theme: Theme) => void} onSystemChange
 * @returns {(theme: Theme | "system") => void} takes the player's choice
 */
export function keepThemed(terminal, onSystemChange) {
  let chosen = attempt(() => localStorage.getItem(CHOSEN)) ?? "system";
  const paint = () => {
    const [page, theme] = [document.documentElement, chosen === "system" ? systemTheme() : chosen];
    page.dataset.theme = theme;
    const style = getComputedStyle(page);
    const [background, foreground, cursor] = ["--ground", "--ink", "--accent"].map((it) => style.getPropertyValue(it));
    const extendedAnsi = theme === "contrast" ? [] : Array.from({ length: 240 }, (_, at) => SHADES[at + 16] ?? "");
    terminal.options.theme = { background, foreground, cursor, extendedAnsi };
    document.querySelector("[name=theme-color]")?.setAttribute("content", background);
  };
  paint();
  for (const query of [light, contrast]) {
    query.addEventListener("change", () => {
      paint();
      onSystemChange(systemTheme());
    });
  }
  return (theme) => {
    if (theme === chosen) return;
    chosen = theme;
    attempt(() => (theme === "system" ? localStorage.removeItem(CHOSEN) : localStorage.setItem(CHOSEN, theme)));
    paint();
  };
}
