// Two friends in two browsers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { BINARY, daemon, freePort, launch, phone, Player, proxy, serve, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const hasTitle = ({ page }, title) =>
  until(
    async () => (await page.title()) === `${title} · Soliterm`,
    () => page.title(),
  );

async function invites(t, url) {
  const host = await Player.visit(t, browser, `${url}?game=morris&opponent=friend&first=red`);
  await host.sees("Friend: invited");
  return host;
}

/** Plays moves in turn, the first by `mover`. */
async function play(mover, other, ...moves) {
  for (const move of moves) {
    await mover.sees("(you)");
    await mover.enters(move);
    await other.sees(new RegExp(`\\d\\. [●■] ${move}`));
    [mover, other] = [other, mover];
  }
}

test("through two replicas behind nginx, a game outlives a replica and then the store", async (t) => {
  const port = await freePort();
  const startStore = () => daemon(t, null, "redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""]);
  const stopStore = await startStore();
  const args = ["--metrics", "--rooms-url", `redis://127.0.0.1:${port}`];
  const replicas = [await serve(t, { args }), await serve(t, { args })];
  const { url, log } = await proxy(t, replicas);

  const host = await invites(t, url);
  const link = host.page.url();
  const guest = await Player.visit(t, browser, link);
  await Promise.all([hasTitle(host, "Your turn"), hasTitle(guest, "Friend's turn")]);
  await play(host, guest, "a5", "a1");

  // The proxy chooses who plays on which replica, so one that has a player is killed.
  const sessions = async ({ url }) =>
    (await (await fetch(`${url}metrics`)).text()).match(/^soliterm_sessions (\d+)/m)[1];
  const [doomed, survivor] = (await sessions(replicas[0])) === "0" ? replicas.toReversed() : replicas;
  await doomed.stop("SIGKILL");
  await until(
    async () => (await sessions(survivor)) === "2",
    () => "both players to reach the other replica",
  );
  await until(
    async () =>
      (await Promise.all([host, guest].map(({ page }) => page.locator("body.away").count()))).join("") === "00",
    () => "both pages to be back",
  );
  await play(host, guest, "c5", "b4");

  await stopStore("SIGKILL");
  await Promise.all([host, guest].map((player) => player.sees("Room: out of reach")));
  await host.enters("e5xa1");
  await host.sees("5. ● e5xa1");
  await host.page.reload();
  await host.sees("The room cannot be reached");
  await startStore();
  await guest.sees("5. ● e5xa1");
  await play(guest, host, "c4");
  await host.sees("In hand: ●3 ■3");
  assert.ok(!log().includes(link.split("=").pop()));
});

test("friends need not be there together, and a phone answers an offer with a tap", async (t) => {
  const { url } = await serve(t);
  const host = await invites(t, url);
  await host.enters("a5");
  await host.sees("Sent.");
  const link = host.page.url();
  await host.page.goto("about:blank");

  const guest = await Player.visit(t, browser, link, phone(390, 844));
  await guest.sees("Friend: away");
  await hasTitle(guest, "Your turn (friend away)");
  await guest.settles();
  await guest.clicks("a1");
  await guest.sees("Sent.");
  const secondTab = await Player.inTab(guest.page.context(), link);
  await secondTab.sees("Turn: Red ● (friend)");
  await secondTab.page.close();

  await host.page.goto(url);
  await host.sees("Continue Morris with a friend");
  await host.enters("1");
  await host.sees("2. ■ a1");
  assert.equal(host.page.url(), link);
  await host.enters("draw");
  await guest.sees("Your friend offers a draw");
  await guest.settles();
  await guest.presses(await guest.find("accept"));
  await host.sees("It is a draw, by agreement.");
});

test("a terminal joins a browser's game over wss, and only if it trusts the certificate", async (t) => {
  const { url, secure, certificate } = await proxy(t, [await serve(t)]);
  const host = await invites(t, url);
  await host.enters("a5");
  await host.sees("Sent.");
  const home = mkdtempSync(`${tmpdir()}/soliterm-home-`);
  t.after(() => rmSync(home, { recursive: true }));
  const joins = (trust, input) => {
    const env = { ...process.env, SOLITERM_HOME: home, ...trust };
    return execFileSync(BINARY, ["morris", "join", host.page.url().replace(url, secure)], {
      env,
      input,
      stdio: "pipe",
    });
  };
  assert.match(`${joins({}, "")}`, /cannot be reached/);
  assert.match(`${joins({ SSL_CERT_FILE: certificate }, "a1\n")}`, /Sent\./);
  await host.sees("2. ■ a1");
});
