// The page's records: across tabs, releases and restarts, and when storage fails.

import { expect, test } from "./support/fixtures.js";
import { dataPath, readJson } from "./support/project.js";
import { fillStorageInPage } from "./support/storage.js";

const sampleRecords = (name) => readJson(dataPath(name)).records;

/** Gives the browser these records before its first visit. */
const seedRecords = (page, records) =>
  page.addInitScript((records) => {
    if (localStorage.length > 0) return;
    for (const [key, value] of Object.entries(records)) localStorage.setItem(`soliterm:${key}`, value);
  }, records);

/** Returns a list that gains each frame sent on a websocket that the page opens from now on. */
function collectSentFrames(page) {
  const frames = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => frames.push(String(payload))));
  return frames;
}

test("the page answers queries as the program does", async ({ server, player, page }) => {
  const tallies = ["book", "scores"]
    .flatMap((name) => Object.entries(sampleRecords(`format-2/${name}.json`)))
    .filter(([key]) => key.startsWith("tally-"));
  await seedRecords(page, {
    ...Object.fromEntries(tallies),
    ...sampleRecords("format-1/export.json"),
    ...sampleRecords("format-2/export.json"),
    ...sampleRecords("format-3/export.json"),
    "game-bad": "{",
  });
  await player.goto(server.url);
  const examples = readJson(dataPath("queries.json"));
  expect(examples.length).toBeGreaterThan(0);
  for (const { query, reply } of examples) {
    const json = await page.evaluate(async (query) => {
      const { find, reply } = await import(document.querySelector("script").src.replace("app.js", "library.js"));
      return JSON.stringify(reply(query, find(query)));
    }, query);
    expect({ unreadable: null, failure: null, ...JSON.parse(json) }, JSON.stringify(query)).toStrictEqual(reply);
  }
});

test("records of format 1 open whole, and none is sent unasked", async ({ server, player, page }) => {
  await seedRecords(page, sampleRecords("format-1/export.json"));
  const sent = collectSentFrames(page);
  await player.goto(server.url);
  await player.expectScreen("Continue Deal 24");
  expect(sent.join()).toContain("Deal 24");
  expect(sent.join()).not.toContain("d6-d4");
  await player.enter("saved", "4", "redo");
  await player.expectScreen("Turns taken: 3");
  expect(sent.join()).toContain("d6-d4");
});

test("an open tab sees another's games and results, and can delete them", async ({ server, player: watcher }) => {
  await watcher.goto(server.url);
  const player = await watcher.openTab(`${server.url}?board=level0`);
  await player.enter("a1r");
  await watcher.expectScreen("Continue Level 0, 2 pegs");
  await watcher.enter("stats");
  await watcher.waitUntilIdle();
  await player.enter("d1l");
  await watcher.expectScreen("Level 0 1 1 100%");
  await watcher.enter("saved", "delete", "delete");
  await watcher.expectScreen("Deleted Level 0, 1 peg");
});

test("a second tab that goes another way leaves the first tab's game", async ({ server, player: first }) => {
  await first.goto(`${server.url}?board=english`);
  await first.enter("d2d", "d5u", "b4r");
  await first.waitUntilIdle();
  const second = await first.openTab(`${server.url}?board=english`);
  await first.page.close();
  await second.expectScreen("Turns taken: 3");
  await second.page.keyboard.press("Home");
  await second.enter("f4l");
  await second.waitUntilIdle();

  const third = await second.openTab(server.url);
  await third.expectScreen("Continue English board, 31 pegs");
  await third.enter("saved");
  await third.expectScreen("English board, 29 pegs set aside");
});

test("drafts are under My boards after a reload, and keep their names", async ({ server, player }) => {
  await player.goto(`${server.url}?board=english`);
  await player.enter("edit", "c1", "d1", "e1", "menu", "triangle", "edit", "c3");
  await player.waitUntilIdle();
  await player.reload();
  await player.enter("menu");
  await player.pressText("My boards");
  await player.expectScreen("2 Custom board, 29 pegs");
  await player.enter("2");
  await player.pressText("Rename");
  await player.enter("No top row");
  await player.expectScreen("It is now called No top row.");
  await player.reload();
  await player.enter("saved");
  await player.expectScreen("There are no other saved games.");
  await player.enter("my boards", "1", "1");
  await player.expectScreen("Pegs left: 29");
});

test("an import leaves no stale copy of a game, and refuses a list for its records", async ({ server, player }) => {
  const asFile = (text) => ({ name: "export.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await player.goto(`${server.url}?board=level0`);
  await player.enter("a1r");
  const begun = await (await player.download("export")).path();
  await player.reload();
  await player.enter("d1l");
  await player.expectScreen("Well done");
  const won = await (await player.download("export")).path();
  const savedGames = () => player.page.evaluate(() => Object.keys(localStorage).filter((key) => /:game-/.test(key)));
  const wonGames = await savedGames();
  expect(wonGames).toHaveLength(1);

  for (const files of [[begun], [begun, won]]) {
    for (const file of files) {
      await player.goto(server.url);
      await player.chooseFile("import", file);
      await player.expectScreen(/Imported \d new record/);
    }
    expect(await savedGames()).toEqual(wonGames);
    await player.page.evaluate(() => localStorage.clear());
  }

  await player.chooseFile("import", asFile('{"soliterm": 2, "records": ["a"]}'));
  await expect(player.page.getByText("it is not a Soliterm export").first()).toBeVisible();
  expect(await player.page.evaluate(() => localStorage.getItem("soliterm:0"))).toBeNull();
});

test("a half-typed line and the editor's draft outlast a restart and a reload", async ({ server, player, page }) => {
  await player.goto(`${server.url}?board=english`);
  await player.enter("d2d");
  await page.keyboard.type("d5");
  await player.expectScreen("move> d5");
  await server.stop("SIGKILL");
  await server.start();
  await player.expectScreen(/as you left it.*move> d5/);
  await player.enter("u");
  await player.expectScreen("Turns taken: 2");

  await player.enter("morris first=red opponent=human", "edit", "red a5 c5");
  await player.waitUntilIdle();
  await player.expectScreen("hand: 4");
  await player.reload();
  await player.expectScreen(/hand: 4.*Edit>/);
});

test("a browser warns before it is full, and claims nothing once it is", async ({ server, player, page }) => {
  const warning = page.getByRole("alert");
  await player.goto(`${server.url}?board=english`);
  await page.evaluate(fillStorageInPage, 1500);
  await player.enter("d2d");
  await expect(warning).toContainText("nearly full");
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Export" }).click()]);
  await page.locator("#terminal").click();

  await player.chooseFile("import", dataPath("format-1/export.json"));
  await player.expectScreen(/The import stopped after \d new records?: this browser's storage is blocked or full/);
  await page.evaluate(fillStorageInPage, 0);
  await player.enter("save");
  await player.expectScreen("No copy could be kept");
  await expect(warning).toBeVisible();
  await page.evaluate(() => localStorage.removeItem("filler-0"));
  await player.enter("d5u");
  await expect(warning).toBeHidden();
});

test("a long history's summary is used for the first screen, and mended if an older page has outdated it", async ({
  server,
  player,
  page,
}) => {
  const game = (at, summary) =>
    JSON.stringify({
      version: 1,
      start: `game=klondike deal=${at} draw=1`,
      line: { moves: "d", at: 1 },
      summary,
      updated: at,
    });
  const games = Array.from({ length: 400 }, (_, at) => [`game-${at + 1}`, game(at + 1, `Deal ${at + 1}`)]);
  await seedRecords(page, Object.fromEntries(games));
  await player.goto(server.url);
  await player.expectScreen("Continue Deal 400");
  await player.reload();
  await player.expectScreen("Continue Deal 400");
  expect(await page.evaluate(() => localStorage.getItem("soliterm-summary"))).toContain("Deal 400");

  // The record changes between two visits, so only the next one can notice.
  await page.addInitScript((value) => localStorage.setItem("soliterm:game-7", value), game(900, "Played elsewhere"));
  const sent = collectSentFrames(page);
  await player.reload();
  await player.expectScreen("Continue Played elsewhere");
  const firstReplyWithGames = sent.find((frame) => /Deal 400|Played elsewhere/.test(frame));
  expect(firstReplyWithGames).not.toContain("Played elsewhere");
});
