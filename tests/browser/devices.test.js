// Phones, screen readers, slow connections and a second engine.

import axe from "axe-core";
import { DESKTOP, phone } from "./support/browser.js";
import { expect, expectEventually, test } from "./support/fixtures.js";
import { untilIdleInPage } from "./support/idle.js";
import { bestLine } from "./support/project.js";

for (const [width, height, board] of [
  [390, 844, "soliterm"],
  [360, 640, "english"],
]) {
  test(`at ${width}x${height} a whole game is played by tapping, with no keyboard`, async ({ server, newPlayer }) => {
    const player = await newPlayer(phone(width, height));
    const { page } = player;
    await player.goto(server.url);
    await player.pressText("Play Soliterm");
    await player.waitUntilIdle();
    await player.expectScreen(/A B C D E F G H I J K L M N O \W+ 1 .* 15 \W+ A B C D E F G H I J K L M N O/);
    const box = await page.locator(".xterm-screen").boundingBox();
    expect(box.x).toBeGreaterThanOrEqual(0);
    expect(box.x + box.width).toBeLessThanOrEqual(width);
    expect(box.y + box.height).toBeLessThanOrEqual((await page.locator("nav").boundingBox()).y);
    if (board === "english") {
      await player.tapButton("Menu");
      await player.pressText("More peg boards");
      await player.pressText("English board");
      await player.expectScreen("Goal: 1 peg on D4");
      await player.pressText("English board");
      await player.expectScreen("Pegs left: 32");
    }
    await player.tapButton("Hint");
    await player.expectScreen("still reachable");
    await player.pressMoves(...bestLine(board));
    await player.expectScreen("Well done");
    await player.tapButton("Undo");
    await player.expectScreen("Took back");

    const input = page.locator(".xterm-helper-textarea");
    await expect(input).toHaveAttribute("inputmode", "none");
    await player.tapButton("Keyboard");
    await expect(input).toHaveAttribute("inputmode", "text");
  });
}

test("on a phone a card is dragged with a finger, and sent home with two taps", async ({ server, newPlayer }) => {
  const player = await newPlayer(phone(360, 640));
  await player.goto(`${server.url}?game=klondike&deal=1`);
  for (const [card, home] of [
    ["A♥", 1],
    ["A♠", 2],
  ]) {
    const [point] = await player.pointsOf(await player.findText(card));
    await player.press(point);
    await player.press(point);
    await player.expectScreen(`Home: ${home} of 52`);
    await player.waitUntilIdle();
  }
  const [from, to] = await player.pointsOf(await player.findText("J♠"), await player.findText("Q♥"));
  await player.touch([from], [to]);
  await player.expectScreen("Moved the jack of spades to pile 1");
});

for (const [name, device] of Object.entries({
  "a desktop": DESKTOP,
  "a dark phone": { ...phone(390, 844), colorScheme: "dark" },
  "a high-contrast desktop": { ...DESKTOP, contrast: "more" },
})) {
  test(`on ${name}, moves reach a live region, and every screen passes axe`, async ({ server, newPlayer }) => {
    const player = await newPlayer(device);
    const { page } = player;
    const liveRegion = page.locator("[aria-live]");
    const expectNoViolations = async () => {
      const { violations } = await page.evaluate(() => window.axe.run());
      const found = violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
      expect(found).toEqual([]);
    };
    await player.goto(server.url);
    await page.evaluate(axe.source);
    await expect(liveRegion).toContainText("Play Soliterm");
    await expectNoViolations();

    for (const [lines, text] of [
      [["soliterm", "h6d", "h8u"], "Invalid move"],
      [["menu"], "Play Soliterm"],
      [["morris first=red opponent=human", "a5", "c5"], "Blue places"],
      [["klondike 1", "d"], "Drew the 4"],
    ]) {
      await liveRegion.evaluate((region) => region.replaceChildren());
      await player.enter(...lines);
      await player.waitUntilIdle();
      await player.expectScreen(text);
      await expect(liveRegion).toContainText(text);
      await expectNoViolations();
    }

    // A screen reader hears of a quit from the dialog, which takes the focus.
    await player.enter("q");
    const farewell = page.getByRole("dialog", { name: "Thanks for playing" });
    await expect(farewell).toContainText("Your games will be here when you come back.");
    await expect(farewell.getByRole("button", { name: "Play again" })).toBeFocused();
    await expectNoViolations();
  });
}

test("with reduced motion, nothing on the page is animated", async ({ server, newPlayer }) => {
  const countAnimations = async (reducedMotion) => {
    const player = await newPlayer({ reducedMotion });
    await player.goto(`${server.url}?game=peg`);
    await player.expectScreen("Pegs left");
    return player.page.evaluate(() => document.getAnimations().length);
  };
  expect(await countAnimations("no-preference")).toBeGreaterThan(0);
  expect(await countAnimations("reduce")).toBe(0);
});

test("the whole page is under 120 KB on the wire, and all from its own server", async ({ server, player, page }) => {
  // Resource timing gives another origin's files a size of 0, so origins are taken from the requests.
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await player.goto(server.url);
  await player.expectScreen("Play Soliterm");
  expect([...origins]).toEqual([new URL(server.url).origin]);

  const sizes = await page.evaluate(() => performance.getEntries().flatMap((entry) => entry.transferSize || []));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`The page is ${total} bytes in ${sizes.length} requests.`);
  expect(total).toBeGreaterThan(80_000);
  expect(total).toBeLessThan(120_000);
});

test("WebKit takes keys, and comes back after a reload", async ({ server, webkit }) => {
  await webkit.goto(server.url);
  await expectEventually(webkit.screenText).toContain("Play Soliterm");
  await webkit.type("\nh6d\n");
  await expectEventually(webkit.screenText).toContain("H6 jumps down to H8");
  await webkit.reload();
  await expectEventually(webkit.screenText).toContain("as you left it, after 1 turn");

  // Pieces reach over several cells, so a cell must be exactly half as wide as the font is tall.
  await webkit.goto(`${server.url}?game=klondike&deal=24`);
  await expectEventually(webkit.screenText).toContain("Deal 24");
  await webkit.evaluate(untilIdleInPage);
  const cellWidthInEms = await webkit.evaluate(() => {
    const text = document.querySelector(".xterm-rows span");
    return text.getBoundingClientRect().width / text.textContent.length / parseFloat(getComputedStyle(text).fontSize);
  });
  expect(cellWidthInEms).toBeCloseTo(0.5, 2);
});
