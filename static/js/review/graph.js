// The chance of winning along the game. A move is drawn in two halves: its choice, then its cards.

import { part } from "../page/parts.js";

const UNNOTICED = 0.005;

/** @param {HTMLElement} root @param {Findings} findings */
export function drawGraph(root, { chances, costs, moments }) {
  const point = (/** @type {number} */ ply, /** @type {number} */ chance) =>
    `${ply} ${(1 - chance).toFixed(3)}`;
  const mistakes = moments.filter(({ mistake }) => mistake);
  const paths = { area: `M0 1L${point(0, chances[0])}`, choices: "", cards: "", mistakes: "" };
  costs.forEach((cost, ply) => {
    const kept = chances[ply] - cost;
    const [start, middle, end] = [
      point(ply, chances[ply]),
      point(ply + 0.5, kept),
      point(ply + 1, chances[ply + 1]),
    ];
    const within = mistakes.some((each) => ply >= each.ply && ply < each.ply + each.played.length);
    const choice = within && cost > UNNOTICED ? "mistakes" : "choices";
    paths.area += `L${middle}L${end}`;
    paths[choice] += `M${start}L${middle}`;
    paths[Math.abs(chances[ply + 1] - kept) > UNNOTICED ? "cards" : choice] += `M${middle}L${end}`;
  });
  paths.area += "V1Z";
  for (const [name, path] of Object.entries(paths)) part(root, name).setAttribute("d", path);

  const pins = moments.map((moment, index) => {
    const pin = badge(moment, index);
    pin.style.left = `${(100 * moment.ply) / costs.length}%`;
    pin.style.bottom = `${100 * chances[moment.ply]}%`;
    return pin;
  });
  part(root, "pins").replaceChildren(...pins);
}

/** Marks a moment on the graph and in the list. @param {Moment} moment @param {number} index */
export function badge({ mistake }, index) {
  const mark = document.createElement("b");
  mark.className = mistake ? "badge mistake" : "badge";
  mark.textContent = mistake ? String(index + 1) : "★";
  mark.setAttribute("aria-hidden", "true");
  return mark;
}
