// Runs the static build's searches, so that keys never wait for one.

import { advise, initSync } from "./soliterm.js";

const CHECK_EVERY_MS = 50;

/**
 * Whether the page still wants the search that it gave this address to.
 * @param {string} cancelUrl
 * @returns {boolean}
 */
function isWanted(cancelUrl) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", cancelUrl, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** Never revoked. If even this cannot be read, a search runs to the end of its budget. */
const control = URL.createObjectURL(new Blob());

onmessage = ({ data: { module, id, job, cancelUrl } }) => {
  if (module) {
    initSync({ module });
    return postMessage("ready");
  }
  const goesOn = () => isWanted(cancelUrl) || !isWanted(control);
  if (!goesOn()) return;
  let checked = performance.now();
  const advice = advise(job, (/** @type {number | undefined} */ perCent) => {
    if (perCent !== undefined) postMessage({ id, perCent });
    if (performance.now() - checked < CHECK_EVERY_MS) return true;
    checked = performance.now();
    return goesOn();
  });
  postMessage({ id, advice });
};
