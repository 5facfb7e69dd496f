// `link`, `unlink` and `erase`, between a laptop and a phone.

import { execFileSync } from "node:child_process";
import { phone } from "./support/browser.js";
import { expect, expectEventually, test } from "./support/fixtures.js";
import { blockStorageInPage, storedRecords } from "./support/storage.js";

/** What a camera would read from the player's screen. */
async function scan(player, testInfo) {
  await player.waitUntilIdle();
  const path = testInfo.outputPath("screen.png");
  await player.page.screenshot({ path });
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim();
}

const shownCode = async (player) => (await player.expectScreen(/Code: (\w{4}-\w{4})/))[1];

async function link(laptop, other, url) {
  await laptop.enter("link");
  const code = await shownCode(laptop);
  await other.goto(url);
  await other.enter(`link ${code}`, "yes");
  await other.expectScreen("Linked.");
  await laptop.expectScreen("Linked.");
  await laptop.enter("menu");
}

const cookiesOf = ({ page }) => page.context().cookies();

test("a phone scans the code, is asked, and then shares every move", async ({ server, player, newPlayer }, info) => {
  const mobile = await newPlayer(phone(390, 844));
  await mobile.goto(`${server.url}?board=level0`);
  await mobile.pressMoves("a1-c1", "d1-b1");
  await mobile.expectScreen("Well done");
  await player.goto(`${server.url}?board=english`);
  await player.enter("d2d", "menu");
  await player.pressText("Link a device");
  const code = await shownCode(player);
  const address = await scan(player, info);
  expect(address).toBe(`${server.url}#link=${code}`);

  const before = await storedRecords(mobile.page);
  await mobile.goto(address);
  await mobile.reload();
  await mobile.expectScreen(code);
  expect(await storedRecords(mobile.page)).toEqual(before);
  await mobile.pressText("Yes, link this device");
  await mobile.expectScreen(/Continue English board, 31 pegs.*Linked/);
  expect(mobile.page.url()).toBe(server.url);
  expect(await cookiesOf(mobile)).toMatchObject([{ value: (await cookiesOf(player))[0].value, httpOnly: true }]);

  await player.expectScreen(/Continue English board, 31 pegs.*Linked/);
  await player.enter("stats");
  await player.expectScreen("Level 0 1 1 100%");
  await player.enter("continue", "d5u");
  await mobile.expectScreen("Continue English board, 30 pegs");
  await mobile.reload();
  await mobile.expectScreen("Continue English board, 30 pegs");
  await expectEventually(() => storedRecords(mobile.page)).toEqual(await storedRecords(player.page));
});

for (const [name, device] of Object.entries({
  "a small phone": phone(360, 640),
  "a phone on its side": phone(844, 390),
  "a light screen": { colorScheme: "light", viewport: { width: 1024, height: 640 } },
})) {
  test(`the QR code can be read from ${name}`, async ({ server, newPlayer }, info) => {
    const player = await newPlayer({ ...device, deviceScaleFactor: 2 });
    await player.goto(server.url);
    await player.enter("link");
    const code = await shownCode(player);
    expect(await scan(player, info)).toBe(`${server.url}#link=${code}`);
  });
}

test("unlink clears every tab of a borrowed device, and no other device", async ({ server, player, newPlayer }) => {
  await player.goto(`${server.url}?board=english`);
  await player.enter("d2d");
  const borrowed = await newPlayer();
  await link(player, borrowed, server.url);
  const otherTab = await borrowed.openTab(`${server.url}?board=english`);
  await otherTab.enter("d5u");
  await otherTab.expectScreen("Turns taken: 2");

  await borrowed.enter("unlink", "yes");
  await borrowed.expectScreen("Unlinked.");
  await otherTab.expectScreen("Turns taken: 0");
  await otherTab.reload();
  await otherTab.expectScreen("Turns taken: 0");
  expect(await storedRecords(borrowed.page)).toEqual({});
  expect((await cookiesOf(borrowed))[0].value).not.toBe((await cookiesOf(player))[0].value);
  await player.expectScreen("Continue English board, 30 pegs");
});

test("after an erase, a linked device that comes back is cleared too", async ({ server, player, newPlayer }) => {
  await player.goto(`${server.url}?board=english`);
  await player.enter("d2d");
  const other = await newPlayer();
  await link(player, other, server.url);
  await other.enter("continue", "d5u");
  await other.expectScreen("Turns taken: 2");
  await other.page.goto("about:blank");

  await player.enter("erase", "yes");
  await player.expectScreen("Erased.");
  await other.page.goBack();
  await other.expectScreen("erased on another device");
  for (const device of [other, player]) {
    await device.reload();
    await device.enter("continue");
    await device.expectScreen("There is no game to continue");
    expect(await storedRecords(device.page)).toEqual({});
  }
});

test("behind HTTPS the cookie is Secure, and the secret reaches no script's cookies and no log", async ({
  server,
  startProxy,
  newPlayer,
}) => {
  const proxy = await startProxy(server);
  const player = await newPlayer({ ignoreHTTPSErrors: true });
  await player.goto(proxy.secureUrl);
  const [cookie] = await cookiesOf(player);
  expect(cookie).toMatchObject({ path: "/play", secure: true, httpOnly: true, sameSite: "Lax" });
  expect(await player.page.evaluate(() => document.cookie)).toBe("");
  await expectEventually(proxy.accessLog).toContain("POST /play/player");
  expect(proxy.accessLog()).not.toContain(cookie.value);
});

test("unlink holds in every tab of a browser that cannot store", async ({ server, player, page }) => {
  await page.context().addInitScript(blockStorageInPage);
  await player.goto(`${server.url}?board=english`);
  await player.enter("d2d", "menu");
  await player.waitUntilIdle();
  const [before] = await cookiesOf(player);
  const otherTab = await player.openTab(server.url);
  await otherTab.expectScreen("Continue English board");

  await player.enter("unlink", "yes");
  await player.expectScreen("Unlinked.");
  await otherTab.expectScreen("New here?");
  await otherTab.reload();
  await otherTab.expectScreen("New here?");
  expect((await cookiesOf(player))[0].value).not.toBe(before.value);
});
