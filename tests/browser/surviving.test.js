// Never losing a game: reloads, dead servers, replicas, tabs and storage.

import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";
import { bestLine, DESKTOP, freePort, launch, phone, Player, proxy, serve, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function twoMovesIn(t, url, device) {
  const player = await Player.visit(t, browser, url, device);
  await player.sees("Play Soliterm");
  await player.enters("", "h6d", "h9u");
  await player.sees("Turns taken: 2");
  return player;
}

/** Kills the server, starts another on its port, and waits for the page to come back. */
async function restart(t, server, player, signal) {
  await server.stop(signal);
  await player.page.getByText("Reconnecting").waitFor();
  const next = await serve(t, { port: server.port });
  await player.page.getByText("Reconnecting").waitFor({ state: "detached" });
  return next;
}

test("a reload or a restarted server brings back the position and its history, with no key", async (t) => {
  let server = await serve(t);
  const player = await twoMovesIn(t, server.url);
  await player.page.reload();
  await player.sees("Turns taken: 2");
  for (const [signal, turns] of [
    ["SIGKILL", 1],
    ["SIGTERM", 0],
  ]) {
    server = await restart(t, server, player, signal);
    await player.sees("as you left it");
    await player.page.keyboard.press("u");
    await player.sees(`Turns taken: ${turns}`);
  }
});

test("after a quit the page offers to play again, and the game is still there", async (t) => {
  const player = await twoMovesIn(t, (await serve(t)).url);
  await player.enters("q");
  await player.page.getByRole("button", { name: "Play again" }).click();
  await player.sees("Continue");
  await player.enters("");
  await player.sees("Turns taken: 2");
});

test("two tabs keep their own games", async (t) => {
  const { url } = await serve(t);
  const first = await twoMovesIn(t, url);
  const second = await Player.inTab(first.page.context(), url);
  await second.sees("Continue");
  await second.enters("", "h4d");
  await second.sees("Turns taken: 3");
  await first.enters("f6r", "f8u");
  await first.sees("Turns taken: 4");
  await Promise.all([first.page.reload(), second.page.reload()]);
  await Promise.all([first.sees("Turns taken: 4"), second.sees("Turns taken: 3")]);
  const third = await Player.inTab(first.page.context(), url);
  await third.enters("saved");
  await third.sees(/120 pegs.*121 pegs/);
});

for (const [state, sabotage] of Object.entries({
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    for (let size = 1 << 20, at = 0; size >= 1; at++) {
      try {
        localStorage.setItem(`filler-${at}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
})) {
  test(`with storage ${state}, play works and the page says that it cannot save`, async (t) => {
    const server = await serve(t);
    const player = await twoMovesIn(t, server.url, {
      ...DESKTOP,
      prepare: (context) => context.addInitScript(sabotage),
    });
    assert.match(await player.page.getByRole("alert").textContent(), /cannot save/);
    await restart(t, server, player, "SIGKILL");
    await player.sees(/Turns taken: 2.*as you left it/);
  });
}

test("a full server is retried until there is room", async (t) => {
  const { url } = await serve(t, { args: ["--max-sessions", "1"] });
  const first = await twoMovesIn(t, url);
  const second = await Player.visit(t, browser, url);
  await second.page.getByRole("status").getByText("The server is full").waitFor();
  await first.page.close();
  await second.sees("Play Soliterm");
});

test("behind nginx under a sub-path, a game outlives the replica that it was on", async (t) => {
  const replicas = [await serve(t, { args: ["--metrics"] }), await serve(t, { args: ["--metrics"] })];
  const { url } = await proxy(t, replicas);

  const player = await Player.visit(t, browser, `${url}?board=english`);
  const line = bestLine("english");
  await player.sees("Pegs left: 32");
  await player.enters(...line.slice(0, 15));
  await player.sees("Turns taken: 15");
  const metrics = await Promise.all(replicas.map(async (replica) => (await fetch(`${replica.url}metrics`)).text()));
  await replicas[metrics.findIndex((text) => text.includes("soliterm_sessions 1"))].stop("SIGKILL");
  await player.sees("as you left it, after 15 turns");
  await player.enters(...line.slice(15));
  await player.sees("Well done");
});

test("a button notices a link that has gone silent, and a reconnection that stalls is tried again", async (t) => {
  const server = await serve(t);
  const links = [];
  let isSilent = false;
  const relay = createServer((near) => {
    links.push(near.on("error", () => {}));
    if (!isSilent) near.pipe(connect(server.port, "127.0.0.1").on("error", () => {})).pipe(near);
  });
  const port = await freePort();
  t.after(() => relay.close() && links.forEach((link) => link.destroy()));
  relay.listen(port, "127.0.0.1");
  const player = await twoMovesIn(t, `http://127.0.0.1:${port}/`, phone(390, 844));

  isSilent = true;
  const before = links.length;
  links.forEach((link) => link.unpipe());
  await player.page.getByRole("button", { name: "Undo" }).tap();
  await player.page.getByText("Reconnecting").waitFor({ timeout: 20_000 });
  await until(
    () => links.length > before,
    () => "no new connection",
  );
  isSilent = false;
  await player.sees(/Turns taken: 2.*as you left it/);
});
