// Picks the font's size. It depends only on the window, so text keeps one size from screen to screen.

/** @typedef {import("./vendor/xterm.mjs").Terminal} Terminal */

export const isTouchScreen = matchMedia("(pointer: coarse)").matches;

/** In our font, a cell is as tall as the font's size and half as wide. */
const [SMALLEST_FONT, LARGEST_FONT] = [10, isTouchScreen ? 38 : 26];
/** The least that the session draws on. With less room, as over a keyboard, the top rows are cut off. */
const [LEAST_COLS, LEAST_ROWS] = [40, 22];

/** The columns and rows that hold the English board with holes a finger wide, upright and on its side. */
const [UPRIGHT, SIDEWAYS] = [
  [48, 32],
  [88, 24],
];
/** A desktop wants the first, which holds the Soliterm board. It comes down to the second sooner than use small text. */
const [ROOMY, CLASSIC] = [
  [92, 40],
  [80, 24],
];
const READABLE_FONT = 16;

/**
 * Keeps the terminal filling `holder`.
 * @param {Terminal} terminal
 * @param {HTMLElement} holder
 */
export function keepFitted(terminal, holder) {
  const refit = () => fit(terminal, holder);
  new ResizeObserver(refit).observe(holder);
  refit();
  // Safari lays its keyboard over the page, and does not resize it.
  visualViewport?.addEventListener("resize", () => {
    if (visualViewport?.scale === 1) document.body.style.setProperty("--height", `${visualViewport.height}px`);
  });
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {number[]} the fewest columns and rows to show in so many pixels
 */
function gridFor(width, height) {
  if (innerWidth <= 600 || width < height) return UPRIGHT;
  if (isTouchScreen) return SIDEWAYS;
  const readable = [(2 * width) / READABLE_FONT, height / READABLE_FONT];
  return readable.map((cells, axis) => Math.max(CLASSIC[axis], Math.min(ROOMY[axis], Math.floor(cells))));
}

/**
 * @param {Terminal} terminal
 * @param {HTMLElement} holder
 */
function fit(terminal, holder) {
  const { clientWidth: width, clientHeight: height } = holder;
  const [cols, rows] = gridFor(width, height);
  /** @param {number} size */
  const roomAt = (size) => {
    terminal.options.fontSize = Math.max(SMALLEST_FONT, Math.floor(size));
    const screen = holder.querySelector(".xterm-screen") ?? holder;
    const across = Math.floor((width * terminal.cols) / screen.clientWidth);
    const down = Math.floor((height * terminal.rows) / screen.clientHeight);
    const isExact = Math.abs(screen.clientWidth / terminal.cols - size / 2) < 0.1;
    return { across, down, isExact, share: Math.min(across / cols, down / rows) };
  };
  const size = Math.floor(Math.min(LARGEST_FONT, (2 * width) / cols, height / rows));
  let room = roomAt(size);
  // WebKit rounds a cell to whole pixels, which would shift the pieces that reach over several. An even
  // size needs no rounding. A font that failed to load has other cells altogether.
  if (room.share < 1 || !room.isExact) {
    const smaller = Math.min(size - 1, Math.round(size * room.share));
    room = roomAt(room.isExact ? smaller : smaller - (smaller % 2));
  }
  // An odd column is left over as a margin.
  const across = room.across > cols ? room.across - (room.across % 2) : room.across;
  terminal.resize(Math.max(LEAST_COLS, across || 0), Math.max(LEAST_ROWS, room.down || 0));
}
