// Tells taps from swipes and pinches, and sends them as a mouse's reports. See docs/protocol.md.

/** A finger that moves further than this, in pixels, is not tapping. */
const SLOP = 10;
const [BUTTON, WHEEL_UP, WHEEL_DOWN, GRAB] = [0, 64, 65, 128];

/**
 * Left to xterm.js, a tap would raise the keyboard and a drag do nothing.
 * @param {import("./vendor/xterm.mjs").Terminal} terminal
 * @param {HTMLElement} holder
 */
export function handleTouches(terminal, holder) {
  /** The one finger that is down. `scrolled` is where its last turn of the wheel left it.
   * @type {{ from: Touch, scrolled: number, isMoving: boolean } | null} */
  let finger = null;
  const screen = () => (holder.querySelector(".xterm-screen") ?? holder).getBoundingClientRect();
  const isZoomed = () => (visualViewport?.scale ?? 1) > 1.01;

  /** @type {(button: number, at: Touch, action?: "M" | "m") => void} */
  const report = (button, at, action = "M") => {
    const { left, top, width, height } = screen();
    const col = Math.floor(((at.clientX - left) / width) * terminal.cols);
    const row = Math.floor(((at.clientY - top) / height) * terminal.rows);
    terminal.input(`\x1b[<${button};${Math.max(0, col) + 1};${Math.max(0, row) + 1}${action}`);
  };
  /** Whatever the finger held goes back where it was. */
  const abandon = () => {
    if (finger?.isMoving) report(BUTTON, finger.from, "m");
    finger = null;
  };
  /** @param {Touch} at */
  const move = (at) => {
    if (!finger) return;
    const { from } = finger;
    if (!finger.isMoving) {
      if (Math.hypot(at.clientX - from.clientX, at.clientY - from.clientY) <= SLOP) return;
      // The browser is panning the enlarged page.
      if (isZoomed()) return abandon();
      finger.isMoving = true;
      report(GRAB, from);
    }
    const rowHeight = screen().height / terminal.rows;
    const rows = Math.trunc((at.clientY - finger.scrolled) / rowHeight);
    finger.scrolled += rows * rowHeight;
    for (let turn = 0; turn < Math.abs(rows); turn++) report(rows > 0 ? WHEEL_UP : WHEEL_DOWN, from);
  };

  /** @type {(name: `touch${"start" | "move" | "end" | "cancel"}`, act: (at: Touch, event: TouchEvent) => void) => void} */
  const on = (name, act) => {
    /** @param {TouchEvent} event */
    const listener = (event) => {
      event.stopPropagation();
      act(event.changedTouches[0], event);
    };
    holder.addEventListener(name, listener, { capture: true, passive: name !== "touchend" });
  };
  on("touchstart", (from, { touches }) => {
    abandon();
    if (touches.length === 1) finger = { from, scrolled: from.clientY, isMoving: false };
  });
  on("touchmove", (at, { touches }) => (touches.length === 1 ? move(at) : abandon()));
  on("touchcancel", abandon);
  on("touchend", (at, event) => {
    // This stops the browser's own click.
    if (event.cancelable) event.preventDefault();
    move(at);
    if (!finger) return;
    if (!finger.isMoving) report(BUTTON, finger.from);
    report(BUTTON, finger.isMoving ? at : finger.from, "m");
    finger = null;
  });
  visualViewport?.addEventListener("resize", () => holder.classList.toggle("zoomed", isZoomed()));
}
