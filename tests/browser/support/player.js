// One tab of the game, read and operated as a person would.

import { expect, expectEventually } from "./expect.js";
import { untilIdleInPage } from "./idle.js";

/** A pattern for `text` in which a number at either end is whole: "Pegs left: 3" is not in "Pegs left: 32". */
function patternOf(text) {
  const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(escaped.replace(/^\d/, "(?<!\\d)$&").replace(/\d$/, "$&(?!\\d)"));
}

/** Returns a list that gains each script error and Content Security Policy violation in any tab of `context`. */
export function collectPageErrors(context) {
  const errors = [];
  context.on("weberror", (report) => errors.push(report.error().message));
  context.on("console", (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
  return errors;
}

export class Player {
  #hasTouch;

  /** @param {import("@playwright/test").Page} page */
  constructor(page, { hasTouch = false } = {}) {
    this.page = page;
    this.#hasTouch = hasTouch;
    // Playwright starts to catch choosers a moment after their first listener comes, and a key press can beat that.
    page.on("filechooser", () => {});
  }

  async goto(url) {
    await this.page.goto(url);
    await this.waitUntilIdle();
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilIdle();
  }

  /** Opens `url` in another tab of the same browser profile. */
  async openTab(url) {
    const player = new Player(await this.page.context().newPage(), { hasTouch: this.#hasTouch });
    await player.goto(url);
    return player;
  }

  async resize(viewport) {
    await this.page.setViewportSize(viewport);
    const size = () => this.page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
    await expectEventually(size).toEqual(viewport);
    await this.waitUntilIdle();
  }

  /** Waits until all input so far has been acted on, every search and animation is over, and the result is drawn. */
  async waitUntilIdle() {
    // The page does not listen for `sync` until it has started a session.
    await expect(this.page.locator(".xterm-rows")).toContainText(/\S/);
    await this.page.evaluate(untilIdleInPage);
  }

  async rows() {
    const rows = await this.page.locator(".xterm-rows > div").allTextContents();
    return rows.map((row) => row.replaceAll("\u00a0", " "));
  }

  /** The screen as one line with single spaces, so that wrapped text can be matched. */
  async screenText() {
    return (await this.rows()).join(" ").replace(/\s+/g, " ");
  }

  /** Waits for a string or a pattern to be on the screen, and returns the match. */
  async expectScreen(expected) {
    const pattern = typeof expected === "string" ? patternOf(expected) : expected;
    let text;
    await expectEventually(async () => (text = await this.screenText()), "the screen's text").toMatch(pattern);
    return text.match(pattern);
  }

  /** Types each line and Enter, without waiting for an answer. */
  async enter(...lines) {
    await this.page.keyboard.type(lines.map((line) => `${line}\n`).join(""));
  }

  /** Enters a command that asks for a file, and picks `file` in the browser's chooser. */
  async chooseFile(command, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.enter(command)]);
    await chooser.setFiles(file);
  }

  /** Enters a command that offers a file, and returns the download. */
  async download(command) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.enter(command)]);
    return download;
  }

  /** The column and row where `text` starts, lowest on the screen. */
  async findText(text) {
    const rows = await this.rows();
    const row = rows.findLastIndex((line) => line.includes(text));
    if (row < 0) throw new Error(`no ${text} in\n${rows.join("\n")}`);
    return [rows[row].lastIndexOf(text), row];
  }

  /** The columns and rows of holes or points, found from the board's own labels. */
  async findHoles(...names) {
    const rows = await this.rows();
    const labels = rows.findIndex((line) => /A +B +C/.test(line));
    if (labels < 0) throw new Error(`no board in\n${rows.join("\n")}`);
    const left = rows[labels].search(/A +B +C/);
    return names.map((name) => {
      const isRow = (line) => line.trimEnd().endsWith(` ${name.slice(1)}`) && line.trimEnd().length > left;
      const col = rows[labels].indexOf(name[0].toUpperCase(), left);
      const row = rows.findIndex((line, at) => at > labels && isRow(line));
      if (col < 0 || row < 0) throw new Error(`no ${name} in\n${rows.join("\n")}`);
      return [col, row];
    });
  }

  /** The terminal's top left corner and the size of a cell, in pixels. */
  geometry() {
    return this.page.evaluate(() => {
      const screen = document.querySelector(".xterm-screen");
      const text = screen.querySelector(".xterm-rows span");
      const rows = screen.querySelector(".xterm-rows").childElementCount;
      const cols = Math.round(screen.clientWidth / (text.getBoundingClientRect().width / text.textContent.length));
      const { x, y } = screen.getBoundingClientRect();
      return { x, y, cellWidth: screen.clientWidth / cols, cellHeight: screen.clientHeight / rows };
    });
  }

  /** The middles of cells, in pixels. */
  async pointsOf(...cells) {
    const { x, y, cellWidth, cellHeight } = await this.geometry();
    return cells.map(([col, row]) => [x + (col + 0.5) * cellWidth, y + (row + 0.5) * cellHeight]);
  }

  /** The middles of holes, in pixels, once the screen is at rest. */
  async holePoints(...names) {
    await this.waitUntilIdle();
    return this.pointsOf(...(await this.findHoles(...names)));
  }

  /** Taps or clicks a point, as the device would. */
  async press([x, y]) {
    await (this.#hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Taps one of the page's own buttons, and waits for the click, which the browser makes a moment later. */
  async tapButton(name) {
    const button = this.page.getByRole("button", { name });
    const pending = await button.evaluateHandle((element) => ({
      click: new Promise((resolve) => element.addEventListener("click", () => resolve(), { once: true })),
    }));
    await button.tap();
    await pending.evaluate(({ click }) => click);
  }

  /** Presses a menu item or a button that the terminal draws. */
  async pressText(text) {
    await this.waitUntilIdle();
    const [point] = await this.pointsOf(await this.findText(text));
    await this.press(point);
  }

  /** Presses each hole of moves such as "d2-d4" or "d4xc2", without waiting for a piece to come to rest. */
  async pressMoves(...moves) {
    const holes = moves.flatMap((move) => move.split(/[-x]/));
    for (const point of await this.holePoints(...holes)) await this.press(point);
  }

  /**
   * Each step lists where the fingers are. They lift after the last.
   * Chromium scales the points by the zoom it last heard of, so a step after one that zooms may land elsewhere.
   */
  async touch(...steps) {
    const devtools = await this.page.context().newCDPSession(this.page);
    let down = 0;
    for (const step of [...steps, []]) {
      const type = step.length > down ? "touchStart" : step.length ? "touchMove" : "touchEnd";
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: step.map(([x, y], id) => ({ x, y, id })) });
      down = step.length;
    }
  }
}
