// The page's records: across tabs, releases and restarts, and when storage fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { DESKTOP, launch, Player, ROOT, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const sample = (name) => JSON.parse(readFileSync(`${ROOT}tests/data/${name}`));

/** A browser that has these records before its first visit. */
const holding = (records) => ({
  ...DESKTOP,
  prepare: (context) =>
    context.addInitScript((records) => {
      if (localStorage.length > 0) return;
      for (const [key, value] of Object.entries(records)) localStorage.setItem(`soliterm:${key}`, value);
    }, records),
});

/** Leaves about `room` characters free. */
const fill = (page, room) =>
  page.evaluate((room) => {
    localStorage.setItem("room", "x".repeat(room));
    for (let size = 1 << 20, at = 0; size >= 1; at++) {
      try {
        localStorage.setItem(`filler-${at}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
    localStorage.removeItem("room");
  }, room);

test("the page answers queries as the program does", async (t) => {
  const entries = ["book", "scores"]
    .flatMap((name) => Object.entries(sample(`format-2/${name}.json`).records))
    .filter(([key]) => key.startsWith("tally-"));
  const exports = ["format-1/export.json", "format-2/export.json"].map((name) => sample(name).records);
  const records = Object.assign(Object.fromEntries(entries), ...exports);
  const player = await Player.visit(t, browser, (await serve(t)).url, holding({ ...records, "game-bad": "{" }));
  for (const { query, reply } of sample("queries.json")) {
    const answered = await player.page.evaluate(async (query) => {
      const { find, reply } = await import(document.querySelector("script").src.replace("app.js", "library.js"));
      return JSON.parse(
        JSON.stringify({ unreadable: null, failure: null, ...JSON.parse(JSON.stringify(reply(query, find(query)))) }),
      );
    }, query);
    assert.deepEqual(answered, reply);
  }
});

test("records of format 1 open whole, and none is sent unasked", async (t) => {
  const { url } = await serve(t);
  const sent = [];
  const { prepare } = holding(sample("format-1/export.json").records);
  const listening = async (context) => {
    await prepare(context);
    context.on("page", (page) => page.on("websocket", (it) => it.on("framesent", ({ payload }) => sent.push(payload))));
  };
  const player = await Player.visit(t, browser, url, { ...DESKTOP, prepare: listening });
  await player.sees("Continue Deal 24");
  assert.ok(sent.length > 0 && !sent.join("").includes("d6-d4"));
  await player.enters("saved", "4", "redo");
  await player.sees("Turns taken: 3");
});

test("an open tab sees another's games and results, and can delete them", async (t) => {
  const { url } = await serve(t);
  const watcher = await Player.visit(t, browser, url);
  const player = await Player.inTab(watcher.page.context(), `${url}?board=level0`);
  await player.enters("a1r");
  await watcher.sees("Continue Level 0, 2 pegs");
  await watcher.enters("stats");
  await player.enters("d1l");
  await watcher.sees("Level 0 1 1 100%");
  await watcher.enters("saved", "delete", "delete");
  await watcher.sees("Deleted Level 0, 1 peg");
});

test("a half-typed line and the editor's draft outlast a restart and a reload", async (t) => {
  const server = await serve(t);
  const player = await Player.visit(t, browser, `${server.url}?board=english`);
  await player.enters("d2d");
  await player.page.keyboard.type("d5");
  await player.sees("move> d5");
  await server.stop("SIGKILL");
  await serve(t, { port: server.port });
  await player.sees(/as you left it.*move> d5/);
  await player.enters("u");
  await player.sees("Turns taken: 2");

  await player.enters("morris first=red opponent=human", "edit", "red a5 c5");
  await player.sees("hand: 4");
  await player.page.reload();
  await player.sees(/hand: 4.*Edit>/);
});

test("a browser warns before it is full, and claims nothing once it is", async (t) => {
  const player = await Player.visit(t, browser, `${(await serve(t)).url}?board=english`);
  const { page } = player;
  await fill(page, 1500);
  await player.enters("d2d");
  await page.getByRole("alert").getByText("nearly full").waitFor();
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Export" }).click()]);
  await page.locator("#terminal").click();

  await player.chooses("import", `${ROOT}tests/data/format-1/export.json`);
  await player.sees(/The import stopped after \d new records?: this browser's storage is blocked or full/);
  await fill(page, 0);
  await player.enters("save");
  await player.sees("No copy could be kept");
  await page.evaluate(() => localStorage.removeItem("filler-0"));
  await player.enters("d5u");
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("a long history's summary is used for the first screen, and mended if an older page has outdated it", async (t) => {
  const game = (at, summary) =>
    JSON.stringify({
      version: 1,
      start: `game=klondike deal=${at} draw=1`,
      line: { moves: "d", at: 1 },
      summary,
      updated: at,
    });
  const records = Object.fromEntries(
    Array.from({ length: 400 }, (_, at) => [`game-${at + 1}`, game(at + 1, `Deal ${at + 1}`)]),
  );
  const player = await Player.visit(t, browser, (await serve(t)).url, holding(records));
  await player.sees("Continue Deal 400");
  await player.page.reload();
  await player.sees("Continue Deal 400");
  assert.match(await player.page.evaluate(() => localStorage.getItem("soliterm-summary")), /Deal 400/);
  await player.page.evaluate((value) => localStorage.setItem("soliterm:game-7", value), game(900, "Played elsewhere"));
  await player.page.reload();
  await player.sees("Continue Played elsewhere");
});
