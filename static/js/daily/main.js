// The daily's page: the ordinary table, and a board that is live while someone can see it.

import { isOutage } from "../live/link.js";
import { session } from "../main.js";
import { part } from "../page/parts.js";

const RETRY_MS = 5000;

const board = part(document, "results");
const { link } = session;
let inView = false;

/** @param {Reply} message */
function show(message) {
  if (message.type === "board") board.innerHTML = message.html;
  else if (isOutage(message)) setTimeout(tellWhetherLooking, RETRY_MS);
}

function tellWhetherLooking() {
  const { date, suits } = board.dataset;
  link.send(inView && !document.hidden ? { do: "watch", date, suits: Number(suits) } : { do: "unwatch" }, show);
}

// Here the number of suits chooses among the day's dailies, and prepares no new game.
/** @type {HTMLSelectElement} */
const menu = part(document, "suits");
menu.parentElement?.addEventListener(
  "change",
  (event) => {
    event.stopPropagation();
    location.assign(`../${menu.value}/`);
  },
  { capture: true },
);
// A page that Back restores would otherwise show the choice that led away from it.
addEventListener("pageshow", () => (menu.value = board.dataset.suits ?? ""));

new IntersectionObserver((entries) => {
  inView = entries[entries.length - 1].isIntersecting;
  tellWhetherLooking();
}).observe(board);
document.addEventListener("visibilitychange", tellWhetherLooking);
link.greeted.listen(tellWhetherLooking);
link.pushed.listen(show);
