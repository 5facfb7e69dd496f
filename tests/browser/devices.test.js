// Phones, screen readers, slow connections and a second engine.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { bestLine, daemon, DESKTOP, freePort, launch, phone, Player, serve, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

for (const [width, height, board] of [
  [390, 844, "soliterm"],
  [360, 640, "english"],
]) {
  test(`at ${width}x${height} a whole game is played by tapping, with no keyboard`, async (t) => {
    const player = await Player.visit(t, browser, (await serve(t)).url, phone(width, height));
    const { page } = player;
    const tap = (name) => page.getByRole("button", { name }).tap();
    await player.sees("Play Soliterm");
    await player.settles();
    await player.presses(await player.find("Play Soliterm"));
    await player.sees(/A B C D E F G H I J K L M N O \W+ 1 .* 15 \W+ A B C D E F G H I J K L M N O/);
    await player.settles();
    const box = await page.locator(".xterm-screen").boundingBox();
    assert.ok(
      box.x >= 0 && box.x + box.width <= width && box.y + box.height <= (await page.locator("nav").boundingBox()).y,
    );
    if (board === "english") {
      await tap("Menu");
      for (const text of ["More peg boards", "English board", "Goal: 1 peg on D4", "English board"]) {
        await player.sees(text);
        await player.settles();
        if (!text.startsWith("Goal")) await player.presses(await player.find(text));
      }
      await player.sees("Pegs left: 32");
      await player.settles();
    }
    await tap("Hint");
    await player.sees("still reachable");
    for (const move of bestLine(board)) await player.clicks(move);
    await player.sees("Well done");
    await tap("Undo");
    await player.sees("Took back");

    const inputMode = () => page.locator(".xterm-helper-textarea").getAttribute("inputmode");
    assert.equal(await inputMode(), "none");
    await tap("Keyboard");
    assert.equal(await inputMode(), "text");
  });
}

test("on a phone a card is dragged with a finger, and sent home with two taps", async (t) => {
  const player = await Player.visit(t, browser, `${(await serve(t)).url}?game=klondike&deal=1`, phone(360, 640));
  for (const [card, home] of [
    ["A♥", 1],
    ["A♠", 2],
  ]) {
    await player.sees(card);
    await player.settles();
    const cell = await player.find(card);
    await player.presses(cell);
    await player.presses(cell);
    await player.sees(`Home: ${home} of 52`);
  }
  const [from, to] = await Promise.all(["J♠", "Q♥"].map(async (card) => player.point(await player.find(card))));
  await player.touches([from], [to]);
  await player.sees("Moved the jack of spades to pile 1");
});

test("moves reach a live region, and every screen passes axe", async (t) => {
  const { url } = await serve(t);
  for (const device of [DESKTOP, { ...phone(390, 844), colorScheme: "dark" }, { ...DESKTOP, contrast: "more" }]) {
    const player = await Player.visit(t, browser, url, device);
    await player.page.evaluate(axe.source);
    for (const [line, text] of [
      ["menu", "Play Soliterm"],
      ["soliterm\nh6d\nh8u", "Invalid move"],
      ["morris first=red opponent=human\na5\nc5", "Blue places"],
      ["klondike 1\nd", "Drew the 4"],
      ["q", ""],
    ]) {
      await player.enters(line);
      await (text ? player.sees(text) : player.page.getByText("Play again").waitFor());
      assert.ok((await player.page.locator("[aria-live]").textContent()).includes(text));
      const { violations } = await player.page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
        [],
      );
    }
  }
});

test("with reduced motion, nothing on the page is animated", async (t) => {
  const { url } = await serve(t);
  const counts = [];
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const player = await Player.visit(t, browser, `${url}?game=peg`, { ...DESKTOP, reducedMotion });
    await player.sees("Pegs left");
    counts.push(await player.page.evaluate(() => document.getAnimations().length));
  }
  assert.ok(counts[0] > 0 && counts[1] === 0, `${counts}`);
});

test("the whole page is at most 110 KB on the wire, and all from its own server", async (t) => {
  const { url } = await serve(t);
  const player = await Player.visit(t, browser, url);
  await player.sees("Play Soliterm");
  const entries = await player.page.evaluate(() =>
    performance
      .getEntries()
      .filter((entry) => entry.transferSize)
      .map((entry) => entry.toJSON()),
  );
  const total = entries.reduce((sum, entry) => sum + entry.transferSize, 0);
  t.diagnostic(`the page is ${total} bytes in ${entries.length} requests`);
  assert.ok(total > 80_000 && total <= 110_000 && entries.every((entry) => entry.name.startsWith(url)));
});

test("WebKit takes keys, and comes back after a reload", async (t) => {
  const [{ url }, port, display] = [await serve(t), await freePort(), await freePort()];
  const call = async (path, body, method = "POST") => {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) })
    ).json();
    assert.ok(!value?.error, value?.message);
    return value;
  };
  let session = "";
  t.after(() => session && call(session, undefined, "DELETE"));
  await daemon(t, null, "Xvfb", [`:${display}`, "-screen", "0", "1280x800x24", "-nolisten", "tcp"]);
  const env = { ...process.env, DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  await daemon(t, `http://127.0.0.1:${port}/status`, "WebKitWebDriver", [`--port=${port}`], { env });
  session = `/${(await call("", { capabilities: {} })).sessionId}`;

  const screen = () =>
    call(`${session}/execute/sync`, { script: "return document.body.textContent.replaceAll('\u00a0', ' ')", args: [] });
  const sees = (text) => until(async () => (await screen()).includes(text), screen);
  await call(`${session}/url`, { url });
  await sees("Play Soliterm");
  const actions = [..."\uE007h6d\uE007"].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  await call(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
  await sees("H6 jumps down to H8");
  await call(`${session}/refresh`, {});
  await sees("as you left it, after 1 turn");

  // Pieces reach over several cells, so a cell must be exactly half as wide as the font is tall.
  const script = `const text = document.querySelector(".xterm-rows span");
    return text.getBoundingClientRect().width / text.textContent.length / parseFloat(getComputedStyle(text).fontSize)`;
  await call(`${session}/url`, { url: `${url}?game=klondike&deal=24` });
  await sees("Deal 24");
  const share = () => call(`${session}/execute/sync`, { script, args: [] });
  await until(async () => Math.abs((await share()) - 0.5) < 0.005, share);
});
