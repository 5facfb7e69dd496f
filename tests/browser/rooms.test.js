// Two friends in two browsers.

import { phone } from "./support/browser.js";
import { expect, expectEventually, test } from "./support/fixtures.js";
import { runCli } from "./support/project.js";

const expectTitle = ({ page }, title) => expect(page).toHaveTitle(`${title} · Soliterm`);

/** Opens a room, and returns its link. */
async function invite(host, url) {
  await host.goto(`${url}?game=morris&opponent=friend&first=red`);
  await host.expectScreen("Friend: invited");
  await expect(host.page).toHaveURL(/#room=./);
  return host.page.url();
}

/** Plays moves in turn, the first by `mover`. */
async function play(mover, other, ...moves) {
  for (const move of moves) {
    await mover.expectScreen(/Turn: [^(]+\(you\)/);
    await mover.enter(move);
    await other.expectScreen(new RegExp(`\\d\\. [●■] ${move}`));
    [mover, other] = [other, mover];
  }
}

test("through two replicas behind nginx, a game outlives a replica and then the database", async ({
  postgres,
  startServer,
  startProxy,
  player: host,
  newPlayer,
}) => {
  const args = ["--metrics", "--database", postgres.url];
  const replicas = [await startServer(...args), await startServer(...args)];
  const proxy = await startProxy(...replicas);

  const link = await invite(host, proxy.url);
  const guest = await newPlayer();
  await guest.goto(link);
  await guest.expectScreen("Join");
  await guest.enter("");
  await expectTitle(host, "Your turn");
  await expectTitle(guest, "Friend's turn");
  await play(host, guest, "a5", "a1");

  // The proxy chooses who plays on which replica, so one that has a player is killed.
  const [killed, survivor] = (await replicas[0].sessionCount()) === 0 ? replicas.toReversed() : replicas;
  await killed.stop("SIGKILL");
  await expectEventually(survivor.sessionCount, "both players reach the other replica").toBe(2);
  for (const player of [host, guest]) await player.waitUntilIdle();
  await play(host, guest, "c5", "b4");

  await postgres.stop("SIGQUIT");
  for (const player of [host, guest]) await player.expectScreen("Room: out of reach");
  await host.enter("e5xa1");
  await host.expectScreen("5. ● e5xa1");
  await host.page.reload();
  await host.expectScreen("The room cannot be reached");
  await postgres.start();
  await guest.expectScreen("5. ● e5xa1");
  await play(guest, host, "c4");
  await host.expectScreen("In hand: ●3 ■3");

  expect(proxy.accessLog()).toContain("GET /play/ws ");
  expect(proxy.accessLog()).not.toContain(link.split("#room=")[1]);
});

test("friends need not be there together, and a phone answers an offer with a tap", async ({
  server,
  player: host,
  newPlayer,
}) => {
  const link = await invite(host, server.url);
  await host.enter("a5");
  await host.expectScreen("Sent.");
  await host.page.goto("about:blank");

  await server.stop("SIGKILL");
  await server.start();
  const scanner = await newPlayer();
  await scanner.goto(link);
  await scanner.expectScreen("Join");

  const guest = await newPlayer(phone(390, 844));
  await guest.goto(link);
  await guest.expectScreen(/Tap Join.* Join /);
  await expect(guest.page.getByRole("button", { name: "Menu" })).toBeVisible();
  await guest.pressText("Join");
  await guest.expectScreen("Friend: away");
  await expectTitle(guest, "Your turn (friend away)");
  await guest.pressMoves("a1");
  await guest.expectScreen("Sent.");
  const secondTab = await guest.openTab(link);
  await secondTab.expectScreen("Turn: Red ● (friend)");
  await secondTab.page.close();

  await host.goto(server.url);
  await host.expectScreen(/Continue Morris with a friend.*Your turn/);
  await host.enter("1");
  await host.expectScreen("2. ■ a1");
  await expect(host.page).toHaveURL(link);
  await host.enter("draw");
  await guest.expectScreen("Your friend offers a draw");
  await guest.pressText("accept");
  await host.expectScreen("It is a draw, by agreement.");
});

test("a terminal joins a browser's game over wss, and only if it trusts the certificate", async ({
  server,
  startProxy,
  resources,
  player: host,
}) => {
  const proxy = await startProxy(server);
  const link = await invite(host, proxy.url);
  await host.enter("a5");
  await host.expectScreen("Sent.");

  const join = ["morris", "join", link.replace(proxy.url, proxy.secureUrl)];
  const env = { SOLITERM_HOME: resources.temporaryFolder() };
  expect(await runCli(join, { env })).toContain("cannot be reached");
  expect(await runCli(join, { env: { ...env, SSL_CERT_FILE: proxy.certificate }, input: "a1\n" })).toContain("Sent.");
  await host.expectScreen("2. ■ a1");
});
