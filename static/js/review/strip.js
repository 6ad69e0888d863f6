// The strip along the moves: winnable, then unknown, then lost, with a pin at each key moment.

import { part } from "../page/parts.js";

/** @param {Findings} findings @param {number} ply */
export function verdictAt({ winnable_to, lost_from, stage }, ply) {
  if (ply <= (winnable_to ?? -1)) return "winnable";
  if (ply >= (lost_from ?? Infinity)) return "lost";
  return stage === "queued" || stage === "strip" ? "waiting" : "unknown";
}

/** @param {HTMLElement} root @param {Findings} findings @param {number} plies */
export function drawStrip(root, findings, plies) {
  // A border lies halfway between the two positions that it parts.
  const share = (/** @type {number} */ ply) =>
    `${Math.min(100, Math.max(0, (100 * ply) / plies))}%`;
  part(root, "winnable").style.width = share((findings.winnable_to ?? -1) + 0.5);
  part(root, "lost").style.width = share(plies - (findings.lost_from ?? plies + 1) + 0.5);
  const pins = (findings.moments ?? []).map(({ ply }, index) => {
    const pin = document.createElement("b");
    pin.textContent = String(index + 1);
    pin.style.left = share(ply);
    return pin;
  });
  part(root, "pins").replaceChildren(...pins);
}
