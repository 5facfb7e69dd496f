// Picks the font's size, so that the screen on show gets the columns and rows it asks for.

/**
 * @typedef {import("./vendor/xterm.mjs").Terminal} Terminal
 * @typedef {{ upright: [number, number], sideways: [number, number] }} Grids
 */

export const isTouchScreen = matchMedia("(pointer: coarse)").matches;

/** In our font, a cell is as tall as the font's size and half as wide. */
const [SMALLEST_FONT, LARGEST_FONT] = [10, isTouchScreen ? 38 : 26];
/** The least that the session draws on. With less room, as over a keyboard, the top rows are cut off. */
const [LEAST_COLS, LEAST_ROWS] = [40, 22];

/**
 * Keeps the terminal filling `holder`.
 * @param {Terminal} terminal
 * @param {HTMLElement} holder
 * @returns {(grids: Grids) => void} takes the grids that a new screen prefers
 */
export function keepFitted(terminal, holder) {
  /** @type {Grids} */
  let grids = { upright: [42, 24], sideways: [80, 24] };
  let fitted = grids;
  const refit = () => fit(terminal, holder, (fitted = grids));
  new ResizeObserver(refit).observe(holder);
  refit();
  // The frame that follows a change of grids was drawn for the old size, so it is shown at that size. In the static
  // build it can be parsed within the session's own call, which must return first.
  terminal.onWriteParsed(() => fitted === grids || queueMicrotask(refit));
  // Safari lays its keyboard over the page, and does not resize it.
  visualViewport?.addEventListener("resize", () => {
    if (visualViewport?.scale === 1) document.body.style.setProperty("--height", `${visualViewport.height}px`);
  });
  return (preferred) => (grids = preferred);
}

/**
 * @param {Terminal} terminal
 * @param {HTMLElement} holder
 * @param {Grids} grids
 */
function fit(terminal, holder, grids) {
  const { clientWidth: width, clientHeight: height } = holder;
  const [cols, rows] = innerWidth <= 600 || width < height ? grids.upright : grids.sideways;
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
