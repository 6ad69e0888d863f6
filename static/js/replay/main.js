// Steps through a game on the ordinary table. The server sends the positions, a page at a time.

import { fetchText } from "../fetching.js";
import { loadOptions } from "../options.js";
import { part, write } from "../page/parts.js";
import { STOCK_DEAL, parseMove } from "../rules/cards.js";
import { bindSharing } from "../sharing/share.js";
import { Table } from "../table/table.js";
import { says } from "./strings.js";

const PACE_MS = 800;

const root = /** @type {HTMLElement} */ (document.querySelector(".replay"));
/** @type {HTMLInputElement} */
const slider = part(root, "ply");
const table = new Table(part(root, "table"), loadOptions());
const pageSize = Number(root.dataset.pageSize);
const plies = Number(slider.max);
/** @type {Map<number, Promise<Frame[] | undefined>>} */
const pages = new Map();
let timer = 0;

/** @param {number} ply */
const pageOf = (ply) => Math.floor(ply / pageSize);

/** @param {number} page @returns {Promise<Frame[] | undefined>} */
async function fetchFrames(page) {
  const text = await fetchText((root.dataset.frames ?? "").replace(/0\/$/, `${page}/`), {
    wanted: () => pageOf(slider.valueAsNumber) === page,
    delayed() {
      setPlaying(false);
      write(root, "caption", says.delayed);
    },
  });
  // A moderator whose login has ended is sent the login page instead.
  if (text?.startsWith("{")) return JSON.parse(text).frames;
  pages.delete(page);
}

/** @param {number} ply */
async function frameAt(ply) {
  const page = pageOf(ply);
  if (!pages.has(page)) pages.set(page, fetchFrames(page));
  return (await pages.get(page))?.[ply % pageSize];
}

/** @param {number} wanted The slider keeps it within the game. */
async function goto(wanted) {
  slider.valueAsNumber = wanted;
  const ply = slider.valueAsNumber;
  const frame = await frameAt(ply);
  if (ply !== slider.valueAsNumber) return;
  if (!frame || ply === plies) setPlaying(false);
  write(root, "caption", frame ? says.caption(frame, ply, plies) : says.failed);
  if (!frame) return;
  table.show(frame);
  const move = frame.move && frame.move !== STOCK_DEAL ? parseMove(frame.move) : null;
  table.mark(move ? { group: move, targets: [move.to] } : { stock: frame.move === STOCK_DEAL });
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => goto(slider.valueAsNumber + 1), PACE_MS) : 0;
  write(root, "play", playing ? says.stop : says.play);
}

/** @type {Record<string, (ply: number) => number>} */
const STEPS = { first: () => 0, previous: (ply) => ply - 1, next: (ply) => ply + 1, play: (ply) => ply % plies };
for (const button of root.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    setPlaying(button.value === "play" && !timer);
    goto(STEPS[button.value](slider.valueAsNumber) || 0);
  });
}
slider.addEventListener("input", () => goto(slider.valueAsNumber));
bindSharing(document);
goto(0);
