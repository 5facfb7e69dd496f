// Whole games on a desktop, by keyboard and mouse.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { bestLine, cli, launch, Player, ROOT, serve, SHORTEST_LOSS } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const visit = async (t, query = "") => Player.visit(t, browser, (await serve(t)).url + query);
const sample = (name) => `${ROOT}tests/data/${name}`;

test("the Soliterm board is won by typing, with no click first", async (t) => {
  const player = await visit(t);
  await player.sees("Play Soliterm");
  assert.equal(await player.page.title(), "Soliterm");
  await player.enters("", ...bestLine("soliterm"));
  await player.sees("Well done");
});

test("games are lost and won by clicking and dragging", async (t) => {
  const player = await visit(t, "?game=peg&board=english&utm_source=a%20friend");
  await player.sees("Pegs left: 32");
  for (const move of SHORTEST_LOSS) await player.clicks(move);
  await player.sees("Game over");
  await player.presses(await player.find("restart"));
  await player.sees("Pegs left: 32");
  for (const move of bestLine("english")) {
    const [from, to] = await Promise.all(move.split("-").map(async (name) => player.point(await player.hole(name))));
    await player.page.mouse.move(...from);
    await player.page.mouse.down();
    await player.page.mouse.move(...to);
    await player.page.mouse.up();
  }
  await player.sees("Well done");
});

test("the terminal fills the window and follows it", async (t) => {
  const player = await visit(t, "?game=peg");
  for (const viewport of [
    { width: 1500, height: 900 },
    { width: 800, height: 500 },
  ]) {
    await player.page.setViewportSize(viewport);
    await player.page.waitForFunction(({ width, height }) => {
      const box = document.querySelector(".xterm-screen").getBoundingClientRect();
      return Math.abs(width - 20 - box.width) < 20 && Math.abs(height - 25 - box.height) < 25;
    }, viewport);
    await player.sees(/Pegs left: 124.*Enter next move>/);
  }
});

test("Morris is played to its end against the computer", async (t) => {
  const player = await visit(t, "?game=morris&opponent=perfect&first=red");
  for (let turn = 0; ; turn += 2) {
    const [, example] = await player.sees(
      new RegExp(`(?:${turn ? ` ${turn}\\. ■` : "moves first"}).*e\\.g\\. (\\S+)|Game over`),
    );
    if (!example) break;
    await player.clicks(example);
  }
  await player.sees(/Blue wins|draw/);
});

test("Klondike is played until it finishes by itself", async (t) => {
  const player = await visit(t, "?game=klondike&deal=2");
  const { line } = JSON.parse(cli("klondike", "solve", "2", "--json"));
  await player.sees("Stock: 24");
  for (const [turn, move] of line.entries()) {
    await player.enters(move);
    await player.sees(new RegExp(`Moves: ${turn + 1} |Finishing|Well done`));
    if (/Finishing|Well done/.test((await player.rows()).join(" "))) break;
  }
  await player.sees("All 52 cards are home");
});

test("files come in by chooser, drop and paste, and go out as downloads", async (t) => {
  const player = await visit(t, "?board=english");
  const { page } = player;
  await player.sees("Pegs left: 32");
  await player.chooses("load", sample("peg-files/solved-utf16.txt"));
  await player.sees("Loaded 31 turns");

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["ex, lj"], "two.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await player.sees("Loaded 2 turns");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "e1-e3\ne4-e2\n");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await player.sees("Turns taken: 4");

  const [download] = await Promise.all([page.waitForEvent("download"), player.enters("save")]);
  assert.match(download.suggestedFilename(), /^peg-english-\d{4}-\d\d-\d\d-\d{6}\.txt$/);
  assert.equal(JSON.parse(cli("peg", "replay", "english", await download.path(), "--json")).jumps, 4);
});

test("an export from the command line is merged, and exported again whole", async (t) => {
  const player = await visit(t, "?board=level0");
  await player.sees("Pegs left: 3");
  await player.enters("a1r", "d1l");
  for (const added of [9, 0]) {
    await player.chooses("import", sample("format-1/export.json"));
    await player.sees(`Imported ${added} new records`);
  }
  await player.enters("stats");
  await player.sees("Level 0 2 2");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.enters("export")]);
  const [exported, original] = [await download.path(), sample("format-1/export.json")].map((path) =>
    JSON.parse(readFileSync(path)),
  );
  assert.deepEqual({ ...exported.records, ...original.records }, exported.records);
});

test("a shared link opens the same puzzle", async (t) => {
  const player = await visit(t, "?board=random");
  const [title] = await player.sees(/Puzzle \d+/);
  await player.enters("share");
  const [link] = await player.sees(/http\S+/);
  await (await Player.visit(t, browser, link)).sees(title);
});
