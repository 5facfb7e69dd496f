// Starts the server command in its arguments with PORT set, plays a move against it in Chromium, and
// checks that SIGTERM ends it cleanly. `npm ci` must have run in tests/browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { daemon, freePort, launch, Player } from "../tests/browser/harness.js";

const [command, ...args] = process.argv.slice(2);

test(`${command} serves a game`, async (t) => {
  const [port, browser] = [await freePort(), await launch()];
  t.after(() => browser.close());
  const url = `http://127.0.0.1:${port}/`;
  const stop = await daemon(t, url, command, args, { env: { ...process.env, PORT: String(port) } });
  const player = await Player.visit(t, browser, url);
  await player.enters("", "h6d");
  await player.sees("H6 jumps down to H8");
  assert.deepEqual(await stop("SIGTERM"), [0, null]);
});
