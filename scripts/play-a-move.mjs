// Starts the server command in its arguments with PORT set, plays a move against it in Chromium, and
// checks that SIGTERM ends it cleanly. `npm ci` must have run in tests/browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, launchBrowser } from "../tests/browser/support/browser.js";
import { collectPageErrors, Player } from "../tests/browser/support/player.js";
import { Resources } from "../tests/browser/support/resources.js";
import { READY_LINE } from "../tests/browser/support/servers.js";

const [command, ...args] = process.argv.slice(2);

test(`${command} serves a game`, { timeout: 120_000 }, async (t) => {
  const resources = new Resources();
  t.after(() => resources.dispose());
  const server = resources.spawn(command, args, {
    env: { ...process.env, PORT: "0", SOLITERM_HOME: resources.temporaryFolder() },
  });
  const [, port] = await server.waitForOutput(READY_LINE);
  assert.notEqual(port, "8000", "the server took its default port, and not PORT");

  const browser = await launchBrowser();
  resources.defer(() => browser.close());
  const player = new Player(await browser.newPage(DESKTOP));
  const errors = collectPageErrors(player.page.context());
  await player.goto(`http://127.0.0.1:${port}/`);
  await player.enter("", "h6d");
  await player.expectScreen("H6 jumps down to H8");
  assert.deepEqual(errors, []);
  assert.deepEqual(await server.stop("SIGTERM"), { code: 0, signal: null });
});
