// Fingers, as real touch events, and a phone's keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, phone, Player, serve, SHORTEST_LOSS, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const ENGLISH = "?game=peg&board=english";
const open = async (t, query, device = phone(360, 640)) =>
  Player.visit(t, browser, (await serve(t)).url + query, device);

for (const [width, height] of [
  [390, 844],
  [360, 640],
  [768, 1024],
]) {
  test(`at ${width}x${height} the board takes the room, upright and sideways`, async (t) => {
    const player = await open(t, ENGLISH, phone(width, height));
    for (const board of ["english", "soliterm"]) {
      await player.enters(board);
      await player.sees(board === "english" ? "Pegs left: 32" : "Pegs left: 124");
      await player.settles();
      const row = (await player.rows()).findLast((line) => /^ *(\d+) .*[\ue000-\uf8ff].* \1 *$/.test(line));
      const [cell] = await player.cellSize();
      assert.ok(row.trim().length * cell >= 0.9 * width, `${board} is ${row.trim().length * cell} px`);
      const [[a], [b]] = [await player.hole("a4"), await player.hole("b4")];
      assert.ok(board !== "english" || (b - a) * cell >= 44, `a hole is ${(b - a) * cell} px`);
    }
    await player.enters("english");
    await player.page.setViewportSize({ width: height, height: width });
    await player.settles();
    const [[facts], [left], [, top], [, bottom]] = [
      await player.find("Enter next move"),
      ...(await Promise.all(["a4", "d1", "d7"].map((hole) => player.hole(hole)))),
    ];
    assert.ok(facts + "Enter next move>".length < left);
    assert.ok((((bottom - top) * 7) / 6) * (await player.cellSize())[1] >= 0.55 * width);
    await player.clicks(SHORTEST_LOSS[0]);
    await player.sees("Turns taken: 1");
  });
}

test("a swipe that starts on a command in Help scrolls, and does not run it", async (t) => {
  const player = await open(t, ENGLISH);
  await player.page.getByRole("button", { name: "Help" }).tap();
  await player.sees("Keys and commands");
  await player.settles();
  const [x, y] = await player.point(await player.find("solve  "));
  await player.touches([[x, y]], [[x, y - 60]], [[x, y - 150]]);
  await until(
    async () => !(await player.rows()).join().includes("Keys and commands"),
    () => player.rows(),
  );
  await player.page.keyboard.press("Escape");
  await player.sees("Turns taken: 0");
});

test("a pinch zooms, and places no disc", async (t) => {
  const player = await open(t, "?game=morris&opponent=human&first=red");
  await player.settles();
  const [x, y] = await player.point(await player.hole("c4"));
  const apart = (gap) => [
    [x, y],
    [x, y + gap],
  ];
  // Chromium starts to zoom at a gap of 125 px, so only the last step zooms.
  await player.touches([[x, y]], ...[40, 70, 100, 200].map(apart));
  await player.page.waitForFunction(() => visualViewport.scale > 1.2);
  await player.enters("a5");
  await player.sees("Red places on A5");
});

test("a peg is dragged, and goes back if it is dropped where it cannot go", async (t) => {
  const player = await open(t, ENGLISH);
  await player.settles();
  const [d2, a3, d4] = await Promise.all(["d2", "a3", "d4"].map(async (hole) => player.point(await player.hole(hole))));
  await player.touches([d2], [a3]);
  await player.sees("Put back");
  await player.touches([d2], [d4]);
  await player.sees("D2 jumps down to D4");
});

test("composed text arrives once, with its corrections", async (t) => {
  const player = await open(t, ENGLISH);
  const keyboard = await player.page.context().newCDPSession(player.page);
  const press = (type) => keyboard.send("Input.dispatchKeyEvent", { type, windowsVirtualKeyCode: 229 });
  for (const text of ["b", "b3", "b", "b4", "b4r"]) {
    await press("rawKeyDown");
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await press("keyUp");
  }
  await keyboard.send("Input.insertText", { text: "b4r" });
  await player.sees(/move> b4r /);
  await player.page.keyboard.press("Enter");
  await player.sees("B4 jumps right to D4");
});

test("with the keyboard up, the prompt and its button are in sight, and the font is measured at most twice", async (t) => {
  const player = await open(t, ENGLISH);
  const { page } = player;
  await page.getByRole("button", { name: "Keyboard" }).tap();
  await player.settles();
  await page.evaluate(() => {
    const canvas = OffscreenCanvasRenderingContext2D.prototype;
    const { measureText } = canvas;
    canvas.measureText = function (text) {
      window.sizes?.add(this.font);
      return measureText.call(this, text);
    };
  });
  for (const [width, height] of [
    [360, 300],
    [640, 130],
  ]) {
    await page.evaluate(() => (window.sizes = new Set()));
    await page.setViewportSize({ width, height });
    await player.settles();
    assert.ok((await page.evaluate(() => window.sizes.size)) <= 2);
    const [, y] = await player.point(await player.find("Enter next move"));
    const button = await page.getByRole("button", { name: "Keyboard" }).boundingBox();
    assert.ok(y > 0 && y < height && button.y >= 0 && button.y + button.height <= height);
  }
});
