// The static build, from a plain file server. scripts/build-static must have run.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { bestLine, daemon, freePort, launch, Player, ROOT, until } from "./harness.js";

const SITE = process.env.SOLITERM_SITE ?? `${ROOT}dist`;
const browser = await launch();
after(() => browser.close());

async function visit(t, site = SITE) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/${basename(site)}/`;
  const stop = await daemon(t, url, "python3", [
    "-m",
    "http.server",
    port,
    "--bind",
    "127.0.0.1",
    "--directory",
    dirname(site),
  ]);
  const player = await Player.visit(t, browser, url);
  await player.sees("Play Soliterm");
  return { player, stop };
}

test("all three games, their searches and their files work offline", async (t) => {
  const { player, stop } = await visit(t);
  const line = bestLine("english");
  await player.enters("english", ...line.slice(0, 10));
  await player.sees("Turns taken: 10");
  await player.page.reload();
  await player.sees("as you left it, after 10 turns");

  await player.page.context().setOffline(true);
  await stop("SIGTERM");
  await player.page.keyboard.press("t");
  await player.sees("The goal is still reachable");
  await player.enters(...line.slice(10));
  await player.sees("Well done");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.enters("save")]);

  await player.enters("morris opponent=perfect first=blue");
  await player.sees("Blue places on");
  await player.enters("klondike winnable=yes");
  await player.sees("This deal can be won");
  await player.chooses("load", await download.path());
  await player.sees("Loaded 31 turns");
  await player.enters("q");
  await player.page.getByRole("button", { name: "Play again" }).click();
  await player.sees("Saved games");
});

test("a reload picks up a new release, and that then reloads offline", async (t) => {
  const site = mkdtempSync(`${tmpdir()}/soliterm-site-`);
  t.after(() => rmSync(site, { recursive: true }));
  cpSync(SITE, site, { recursive: true });
  const { player, stop } = await visit(t, site);
  const { page } = player;
  const kept = () => page.evaluate(async () => (await navigator.serviceWorker.ready) && (await caches.keys()).join());
  const [release] = (await kept()).match(/\d+$/);
  await player.enters("english", "d2d");
  await player.sees("Turns taken: 1");

  renameSync(`${site}/assets/${release}`, `${site}/assets/next`);
  // The file server tells versions apart by the second.
  await page.waitForTimeout(1100);
  for (const file of [`${site}/index.html`, `${site}/offline.js`]) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(release, "next"));
  }
  await page.reload();
  assert.match(await page.locator("script").getAttribute("src"), /next/);
  await until(async () => /^[^,]* next$/.test(await kept()), kept);

  await stop("SIGTERM");
  await page.reload();
  await player.sees("as you left it, after 1 turn");
  await player.enters("hint");
  await player.sees("The goal is still reachable");
});

test("keys are answered while the worker builds a table", async (t) => {
  const { player } = await visit(t);
  await player.enters("morris opponent=human first=red", "hint");
  await player.sees("Working out every position");
  await player.enters("a5");
  await player.sees("Red places on A5");
  await player.enters("hint");
  await player.sees("With best play, Blue draws");
});

test("the wasm is at most 500 KB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true }).filter((name) => name.endsWith(".wasm"));
  assert.ok(files.length > 0 && files.every((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length <= 500_000));
});

test("playing a friend is said to need a server", async (t) => {
  const { player } = await visit(t);
  await player.enters("morris opponent=friend");
  await player.sees("Playing a friend needs a server");
});
