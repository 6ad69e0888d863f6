// The daily's page: the ordinary table, and a board that is live while someone can see it.

import { isOutage } from "../sync/link.js";
import { mountTable } from "../mount.js";
import { part } from "../page/parts.js";
import { followHelps } from "./helps.js";
import { Results } from "./results.js";

const RETRY_MS = 5000;

const board = part(document, "results");
const { root, session, notices } = mountTable(
  /** @type {HTMLElement} */ (document.getElementById("peli")),
  {
    // Here the number of suits chooses among the day's dailies.
    onSuits: (suits) => location.assign(`../${suits}/`),
  },
);
const { link } = session;
const results = new Results(
  /** @type {HTMLElement} */ (document.getElementById("tulokset")),
  notices,
);
/** @type {HTMLDialogElement} */
const win = part(root, "win");
followHelps({ root, session, notices });
let inView = false;
let reported = "";

/** @param {Reply} message */
function show(message) {
  if (message.type === "board") results.show(message);
  else if (isOutage(message)) setTimeout(tellWhetherLooking, RETRY_MS);
}

function tellWhetherLooking() {
  const { date, suits } = board.dataset;
  link.send(
    (inView || win.open) && !document.hidden
      ? { do: "watch", date, suits: Number(suits) }
      : { do: "unwatch" },
    show,
  );
}

new IntersectionObserver((entries) => {
  inView = entries[entries.length - 1].isIntersecting;
  tellWhetherLooking();
}).observe(board);
// Under a large group, one's own result comes into view before the board does.
const arrivals = new IntersectionObserver(
  (entries) => entries.some((entry) => entry.isIntersecting) && results.refresh(),
);
for (const box of [part(document, "own-result"), board]) arrivals.observe(box);
document.addEventListener("visibilitychange", tellWhetherLooking);
link.greeted.listen(tellWhetherLooking);
link.pushed.listen(show);
// The dialog tells a place, which must follow the list.
root.addEventListener("result", () => {
  tellWhetherLooking();
  results.refresh();
});
win.addEventListener("close", () => {
  if (win.returnValue === "results") document.getElementById("tulokset")?.scrollIntoView();
  win.returnValue = "";
  tellWhetherLooking();
});
session.changed.listen(() => {
  root.querySelector('[data-part="drawing"]')?.remove();
  root.removeAttribute("data-drawing");
});
root.addEventListener("today", () => results.refresh());
session.changed.listen(({ id, status }) => {
  if (status !== "won" || !session.settled || reported === id) return;
  reported = id;
  results.refresh();
});
session.advanced.listen(({ game, before }) => {
  if (game.id === before?.id || !location.search) return;
  // A reload must bring this game back, and neither begin another nor open an earlier one.
  history.replaceState(null, "", `?peli=${game.id}${location.hash}`);
});
