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
  box.dispatchEvent(new Event("result", { bubbles: true }));
}
