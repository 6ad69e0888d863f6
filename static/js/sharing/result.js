// What the server has to say of a win: the place on a daily, earlier attempts, and ways to share.

import { strings } from "../strings.js";
import { bindSharing } from "./share.js";

const RETRY_MS = 3000;

/** @param {HTMLElement} box @param {string} gameId */
export async function showResult(box, gameId) {
  box.dataset.game = gameId;
  const response = await fetch(`/peli/${gameId}/tulos/`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (box.dataset.game !== gameId) return;
  if (!response) setTimeout(() => box.closest("dialog")?.open && showResult(box, gameId), RETRY_MS);
  box.innerHTML = html;
  bindSharing(box);
  const countdown = box.querySelector("[data-countdown]");
  if (countdown instanceof HTMLElement) countDown(countdown, Date.now() + Number(countdown.dataset.countdown));
}

/** The server gives the time left, since the device's own clock may be wrong. @param {HTMLElement} element @param {number} end */
function countDown(element, end) {
  const left = Math.max(0, end - Date.now());
  element.textContent = strings.timeLeft(left);
  if (left > 0 && element.isConnected) setTimeout(countDown, 1000, element, end);
}
