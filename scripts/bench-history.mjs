// What 10,000 saved games and their results cost at the start, in a browser and in a terminal:
// `cargo build --release && node scripts/bench-history.mjs`. It needs what .ci/run installs.
// With `DATABASE_URL` set, the server uses that database.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";

process.env.SOLITERM_BINARY ??= new URL("../target/release/soliterm", import.meta.url).pathname;
const { launchBrowser } = await import("../tests/browser/support/browser.js");
const { BINARY } = await import("../tests/browser/support/project.js");
const { Resources } = await import("../tests/browser/support/resources.js");
const { READY_LINE } = await import("../tests/browser/support/servers.js");
const { seedLegacyRecords } = await import("../tests/browser/support/storage.js");
const { untilIdleInPage } = await import("../tests/browser/support/idle.js");

const GAMES = 10_000;
const ROUNDS = 15;

/** @param {number[]} figures @returns {number} */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** @returns {Record<string, string>} */
function history() {
  const records = {};
  for (let at = 1; at <= GAMES; at++) {
    const [id, time] = [at.toString(16).padStart(16, "0"), 1_700_000_000_000 + at];
    const line = { moves: "d d d", at: 3, attempt: { id } };
    const game = { id, start: `game=klondike deal=${at} draw=1`, line, summary: `Deal ${at}, 0 cards home` };
    const tally = { game: "klondike", variant: "draw-1", attempt: id, result: at % 3 ? "lost" : "won" };
    records[`game-${id}`] = JSON.stringify({ version: 2, ...game, updated: time });
    records[`tally-${id}`] = JSON.stringify({ version: 2, ...tally, at: time });
  }
  return records;
}

/** Runs the program with no input. @param {string} home @param {string[]} args @returns {Promise<number>} */
async function timeToOutput(home, args) {
  const began = performance.now();
  const child = spawn(BINARY, args, { env: { SOLITERM_HOME: home }, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "close");
  await Promise.race([once(child.stdout, "data"), ended]);
  const time = performance.now() - began;
  child.stdout.resume();
  await ended;
  return time;
}

/** @param {Record<string, string>} records */
async function inTerminal(records) {
  const [fresh, old] = [0, 1].map(() => mkdtempSync(`${tmpdir()}/soliterm-bench-`));
  writeFileSync(`${old}/export.json`, JSON.stringify({ soliterm: 2, records }));
  await timeToOutput(old, ["import", `${old}/export.json`]);
  for (const args of [[], ["peg", "play", "english"]]) {
    const times = [[], []];
    for (let round = 0; round < 4 * ROUNDS; round++) {
      for (const [at, home] of [fresh, old].entries()) times[at].push(await timeToOutput(home, args));
    }
    report(["soliterm", ...args].join(" "), times);
  }
  for (const home of [fresh, old]) rmSync(home, { recursive: true });
}

/** @param {Record<string, string>} records */
async function inBrowser(records) {
  // The page connects directly, as the tests' forwarder would add to the times.
  const resources = new Resources();
  const env = { ...process.env, SOLITERM_HOME: resources.temporaryFolder() };
  const [, port] = await resources.spawn(BINARY, ["serve", "--port", "0"], { env }).waitForOutput(READY_LINE);
  const url = `http://127.0.0.1:${port}/`;
  const browser = await launchBrowser();
  const contexts = [await browser.newContext(), await browser.newContext()];
  const seeding = await contexts[1].newPage();
  await seedLegacyRecords(seeding, url, records);
  const began = performance.now();
  await seeding.goto(url);
  await seeding.waitForFunction(() => /Choose>/.test(document.body.textContent), null, { timeout: 120_000 });
  console.log(`Carrying them over from localStorage takes ${Math.round(performance.now() - began)} ms`);
  await seeding.reload();
  await seeding.waitForFunction(() => /Choose>/.test(document.body.textContent));
  await seeding.close();
  const times = [[], []];
  let mostSent = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, context] of contexts.entries()) {
      const page = await context.newPage();
      let sent = 0;
      page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => (sent += payload.length)));
      await page.goto(url, { waitUntil: "commit" });
      const shown = await page.waitForFunction(() => /Choose>/.test(document.body?.textContent) && performance.now());
      times[at].push(await shown.jsonValue());
      await page.evaluate(untilIdleInPage);
      mostSent = Math.max(mostSent, sent);
      await page.close();
    }
  }
  report("The page's first screen", times);
  console.log(`A connect sends at most ${mostSent} bytes`);
  await browser.close();
  await resources.dispose();
}

/** @param {string} what @param {number[][]} times */
function report(what, times) {
  const [fresh, old] = times.map(median);
  console.log(`${what}: ${fresh.toFixed(1)} ms new, ${old.toFixed(1)} ms returning; ${(old / fresh).toFixed(2)} times`);
}

await inTerminal(history());
await inBrowser(history());
