// What the server has to say of a win: the place on a daily, earlier attempts, and ways to share.

import { fetchText } from "../fetching.js";
import { at, say } from "../language.js";
import { bindSharing } from "./share.js";

/** @param {HTMLElement} box In a dialog that is open. @param {string} gameId */
export async function showResult(box, gameId) {
  // It is there from the start, since a screen reader tells only of changes to a status.
  const status = document.createElement("p");
  status.setAttribute("role", "status");
  box.replaceChildren(status);
  const wanted = () => status.isConnected && Boolean(box.closest("dialog")?.open);
  const delayed = () => (status.textContent ||= say("resultDelayed"));
  const html = await fetchText(at(`/peli/${gameId}/tulos/`), { wanted, delayed });
  if (!wanted()) return;
  if (html === null) {
    status.textContent = say("resultRefused");
    return;
  }
  box.innerHTML = html;
  bindSharing(box);
  const countdown = box.querySelector("[data-countdown]");
  if (!(countdown instanceof HTMLElement)) return;
  countDown(countdown, Date.now() + Number(countdown.dataset.countdown), () => {
    countdown.closest("p")?.remove();
    box.querySelector('[data-part="opened"] p')?.removeAttribute("hidden");
  });
}

/** The server gives the time left, since the device's own clock may be wrong. @param {HTMLElement} element @param {number} end @param {() => void} done */
function countDown(element, end, done) {
  const left = Math.max(0, end - Date.now());
  element.textContent = say("timeLeft", {
    hours: Math.floor(left / 3600000),
    minutes: Math.floor(left / 60000) % 60,
    seconds: Math.floor(left / 1000) % 60,
  });
  if (!element.isConnected) return;
  if (left > 0) setTimeout(countDown, 1000, element, end, done);
  else done();
}
