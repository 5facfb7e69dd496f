// What surrounds the terminal: the address, sharing, themes and installing.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, launch, phone, Player, serve, SHORTEST_LOSS } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const ENGLISH = "?game=peg&board=english";
const prepared = (device, script) => ({ ...device, prepare: (context) => context.addInitScript(script) });

test("the address follows the game, a link opens the game it names, and Back is the menu", async (t) => {
  const { url } = await serve(t);
  const player = await Player.visit(t, browser, url + ENGLISH);
  const { page } = player;
  await player.enters("d2d", "klondike 5", "d");
  await player.sees("Stock: 23");
  assert.equal(page.url(), `${url}?game=klondike&deal=5&draw=1`);
  await page.reload();
  await player.sees("Stock: 23");

  await page.goBack();
  await player.sees("Play Soliterm");
  assert.equal(page.url(), url);
  await page.goForward();
  await player.sees("Stock: 23");

  await page.goto(url + ENGLISH);
  await player.sees("Pegs left: 31");
  await player.enters("menu");
  await page.waitForURL(url);
  await page.reload();
  await player.sees("Continue");
});

test("a finished game outlasts a visit to the menu and a reload", async (t) => {
  const { url } = await serve(t);
  const player = await Player.visit(t, browser, url + ENGLISH);
  await player.enters(...SHORTEST_LOSS, "menu");
  await player.page.waitForURL(url);
  await player.page.keyboard.press("Escape");
  await player.page.waitForURL(url + ENGLISH);
  await player.page.reload();
  await player.sees("Game over");
});

test("another tab finds the daily puzzle by its address, and hears of a new theme", async (t) => {
  const first = await Player.visit(t, browser, `${(await serve(t)).url}?game=peg&board=daily`);
  const [, example] = await first.sees(/e\.g\. (\w+)/);
  await first.enters(example);
  await first.sees("Turns taken: 1");
  const second = await Player.inTab(first.page.context(), first.page.url());
  await second.sees("Turns taken: 1");
  await second.enters("theme contrast");
  await first.page.locator("html[data-theme=contrast]").waitFor();
});

test("without its font, the page plays on with standard characters", async (t) => {
  const prepare = (context) => context.route("**/*.woff2", (route) => route.abort());
  const player = await Player.visit(t, browser, `${(await serve(t)).url}?game=peg`, { ...DESKTOP, prepare });
  await player.enters("h6d");
  await player.sees("Turns taken: 1");
  assert.doesNotMatch((await player.rows()).join(), /[\ue000-\uf8ff]/);
});

test("with no clipboard, share gives a selected field", async (t) => {
  const { url } = await serve(t);
  const device = prepared(DESKTOP, () => delete Navigator.prototype.clipboard);
  const player = await Player.visit(t, browser, url + ENGLISH, device);
  await player.enters("share");
  const field = player.page.getByRole("textbox", { name: "Link" });
  await field.waitFor();
  assert.equal(await field.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd)), url + ENGLISH);
  await player.page.getByRole("button", { name: "Copy" }).click();
  await player.page.getByText("Link copied.").waitFor();
  await player.enters("d2d");
  await player.sees("Turns taken: 1");
});

test("a phone shares by its own sheet", async (t) => {
  const { url } = await serve(t);
  const device = prepared(phone(390, 844), () => (navigator.share = async (what) => (window.shared = what.url)));
  const player = await Player.visit(t, browser, url + ENGLISH, device);
  await player.enters("share");
  assert.equal(await (await player.page.waitForFunction(() => window.shared)).jsonValue(), url + ENGLISH);
});

test("the theme follows the system until one is chosen, and is then remembered", async (t) => {
  const player = await Player.visit(t, browser, (await serve(t)).url, { ...DESKTOP, colorScheme: "dark" });
  const { page } = player;
  const shows = (theme) => page.locator(`html[data-theme=${theme}]`).waitFor();
  await shows("dark");
  await page.emulateMedia({ colorScheme: "light" });
  await shows("light");
  await player.enters("theme contrast");
  await shows("contrast");
  await page.reload();
  await player.sees("Play Soliterm");
  await player.enters("settings");
  await player.sees(/Theme\W+contrast/);
  await shows("contrast");
});

test("the page can be installed, and names a picture for previews", async (t) => {
  const { url } = await serve(t);
  const { page } = await Player.visit(t, browser, url + ENGLISH);
  const tools = await page.context().newCDPSession(page);
  const { manifest, errors } = await tools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.display], [[], url, "kStandalone"]);
  const preview = await page.locator("[property='og:image']").getAttribute("content");
  for (const picture of [preview, ...manifest.icons.map((icon) => icon.url)]) {
    assert.equal((await fetch(picture)).headers.get("content-type"), "image/png");
  }
});
