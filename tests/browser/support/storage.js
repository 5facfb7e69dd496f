// What a browser has stored, and ways for it to fail.

/** Runs in the page. Resolves to each record in IndexedDB that has not been deleted. */
async function readRecordsInPage() {
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await resultOf(indexedDB.open("soliterm"));
  const entries = await resultOf(database.transaction("entries").objectStore("entries").getAll());
  database.close();
  return Object.fromEntries(entries.filter(({ value }) => value !== null).map(({ key, value }) => [key, value]));
}

export const storedRecords = (page) => page.evaluate(readRecordsInPage);

/** Gives the browser these records in localStorage, as an earlier release would have left them. */
export async function seedLegacyRecords(page, url, records) {
  const otherPage = new URL("not-the-game", url).href;
  await page.route(otherPage, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(otherPage);
  await page.evaluate((records) => {
    for (const [key, value] of Object.entries(records)) localStorage.setItem(`soliterm:${key}`, value);
  }, records);
}

/** Deletes all that scripts have stored for the site, as Safari does after a week away. It leaves cookies. */
export async function evictStorage(page, url) {
  const devtools = await page.context().newCDPSession(page);
  const storageTypes = "indexeddb,local_storage";
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes });
}

/** Returns a function that sets the site's quota in bytes, or with none lifts it. */
export async function quotaOf(page, url) {
  const devtools = await page.context().newCDPSession(page);
  return (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
}

/** Runs in the page. */
export function blockStorageInPage() {
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}
