/** Runs in the page. Fills localStorage until about `room` characters are free. */
export function fillStorageInPage(room) {
  if (room > 0) localStorage.setItem("room", "x".repeat(room));
  for (let size = 1 << 20, at = 0; size >= 1; at++) {
    try {
      localStorage.setItem(`filler-${at}`, "x".repeat(size));
    } catch {
      size /= 2;
    }
  }
  localStorage.removeItem("room");
}
