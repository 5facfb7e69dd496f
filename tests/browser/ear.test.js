// A player who cannot see the screen, and knows only what the live region says.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, Player, serve, until } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Returns a function that types a line, and waits to hear something new that matches. */
async function listen(t, url) {
  const prepare = (context) =>
    context.addInitScript(() => {
      window.heard = [];
      new MutationObserver((changes) => {
        const live = changes.filter(({ target }) => target.matches?.("[aria-live]"));
        window.heard.push(...live.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
      }).observe(document, { childList: true, subtree: true });
    });
  const player = await Player.visit(t, browser, url, { prepare });
  const heard = () => player.page.evaluate(() => window.heard.join("\n"));
  return async (line, pattern) => {
    if (line !== null) {
      await player.page.evaluate(() => (window.heard = []));
      await player.enters(line);
    }
    return until(async () => (await heard()).match(pattern), heard);
  };
}

/** Jumps that leave one peg, from the names of the pegs and of the holes. */
function solve(pegs, holes) {
  if (pegs.length === 1) return [];
  const step = (hole, [cols, rows]) => String.fromCharCode(hole.charCodeAt(0) + cols) + (Number(hole.slice(1)) + rows);
  const ways = [-1, 1].flatMap((way) => [
    [way, 0],
    [0, way],
  ]);
  for (const from of pegs) {
    for (const way of ways) {
      const [over, to] = [step(from, way), step(step(from, way), way)];
      if (!pegs.includes(over) || pegs.includes(to) || !holes.includes(to)) continue;
      const rest = solve([...pegs.filter((peg) => peg !== from && peg !== over), to], holes);
      if (rest) return [`${from}-${to}`, ...rest];
    }
  }
  return null;
}

test("from the title screen, a peg problem is found and won by ear", async (t) => {
  const says = await listen(t, (await serve(t)).url);
  const [, item] = await says(null, /Soliterm[^]*?(\d+) +New here/);
  const [, rows] = await says(item, /Peg solitaire: .* rows 1 to (\d+)\. The goal is 1 peg.* Type board/);
  const [pegs, holes] = [[], []];
  for (let row = 1; row <= rows; row++) {
    const [, filled = "", empty = ""] = await says(`board ${row}`, /Row .*?\.(?: Pegs: (.*?)\.)?(?: Empty: (.*?)\.)?$/);
    pegs.push(...(filled.match(/[A-Z]\d+/g) ?? []));
    holes.push(...`${filled} ${empty}`.match(/[A-Z]\d+/g));
  }
  await says("help", /^Help\. /);
  await says("", /Peg solitaire: /);
  for (const jump of solve(pegs, holes)) await says(jump, /jumps/);
  await says(null, /Well done/);
});

test("Morris and Klondike are played by ear", async (t) => {
  const says = await listen(t, `${(await serve(t)).url}?game=morris&first=red`);
  await says(null, /16 points/);
  for (let turn = 0; turn < 2; turn++) {
    const [, move] = await says("moves", /legal moves: (\w+)/);
    const [, reply] = await says(move, /Blue places on (\w+)/);
    const [, red, blue] = await says("board", /Red: (.*) Blue: (.*)/);
    assert.ok(red.includes(move.toUpperCase()) && blue.includes(reply));
  }

  await says("klondike 1", /Klondike: Deal 1\. 7 piles/);
  const [, pile, ace] = await says("board", /Pile (\d): \d face down, (ace of \w+)/);
  const [, move] = await says("moves", new RegExp(`(\\w+): the ${ace} to its foundation`));
  const [, turned] = await says(move, /turned up the (.*)\./);
  await says(`board ${pile}`, new RegExp(`Pile ${pile}: .*${turned}`));
  await says("board f", new RegExp(`Foundations: ${ace}`));
});
