// The book, the daily puzzle and the editor, in a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { cli, DESKTOP, launch, phone, Player, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const shortestLine = (board) => JSON.parse(cli("peg", "solve", board, "--fewest-moves", "--json")).line;

async function taps(player, text) {
  await player.sees(text);
  await player.settles();
  await player.presses(await player.find(text));
}

test("a finger solves the first problem, and its stars are there after a reload", async (t) => {
  const { url } = await serve(t);
  const player = await Player.visit(t, browser, url, phone(390, 844));
  await taps(player, "Start easy");
  await player.sees("Pegs left: 3");
  await player.settles();
  for (const jump of shortestLine("round-the-corner")) await player.clicks(jump);
  await player.sees("That is par. ★★★");
  await taps(player, "next problem");
  await player.sees("Stepping stones");
  await player.page.goto(url);
  await player.sees("1 of 177 solved");
  await player.enters("book", "1");
  await player.sees("Round the corner ★★★");
});

test("a finger draws a board, and a friend opens it by its link", async (t) => {
  const { url } = await serve(t);
  const prepare = (context) => context.addInitScript(() => (navigator.share = async (it) => (window.shared = it.url)));
  const player = await Player.visit(t, browser, `${url}?board=round-the-corner`, { ...phone(390, 844), prepare });
  await player.enters("edit");
  await player.sees("Peg editor");
  await player.settles();
  await player.clicks("b2");
  await player.sees("4 pegs, 9 holes");
  await player.page.reload();
  await player.sees("Peg editor");
  await player.settles();
  await player.clicks("c2");
  await player.sees("3 pegs, 9 holes");
  await taps(player, "square");
  await player.sees("diagonal");
  await player.presses(await player.find("Goal  "));
  await player.clicks("a3");
  await taps(player, "check");
  await player.sees("The goal is reachable in 1 move");
  await taps(player, "share");
  const link = await (await player.page.waitForFunction(() => window.shared)).jsonValue();

  const friend = await Player.visit(t, browser, link);
  await friend.enters("a1-c1-a3");
  await friend.sees("Well done! You left 1 peg on A3");
  const download = friend.page.waitForEvent("download");
  await friend.enters("edit", "save");
  assert.match(readFileSync(await (await download).path(), "utf8"), /^lattice: diagonal\n\no o \.\n/);
});

test("the daily puzzle's result goes to the clipboard, with a link to the same day", async (t) => {
  const { url } = await serve(t);
  const device = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
  const player = await Player.visit(t, browser, `${url}?board=daily&day=2026-12-25`, device);
  await player.sees("Par: ");
  await player.enters(shortestLine("random:20261225").join(" "));
  await player.sees("share result");
  await player.enters("share");
  await player.page.getByText("Result copied.").waitFor();
  const copied = await player.page.evaluate(() => navigator.clipboard.readText());
  const [, link] = copied.match(/^Soliterm daily 2026-12-25: \d+ moves, par \d+ ★★★ (\S+)$/);
  await (await Player.visit(t, browser, link)).sees("Daily puzzle 2026-12-25");
});
