// The review's page: joins the viewer, the graph and the moments, and asks for what they show.

import { say } from "../language.js";
import { part, write } from "../page/parts.js";
import { Viewer } from "../replay/viewer.js";
import { RUNS } from "../rules/cards.js";
import { badge, drawGraph } from "./graph.js";
import { Lesson } from "./lesson.js";
import { askAndFollow } from "./polling.js";
import { percent, says } from "./sentences.js";

const root = part(document, "review");
const viewer = new Viewer(root);
const lesson = new Lesson(root, viewer, shown);
/** @type {HTMLInputElement} */
const slider = part(root, "ply");
/** @type {Findings | null} */
let findings = null;

/** Whatever follows the table in view. @param {Snapshot} table @param {string[]} route From the slider's ply. */
function shown(table, route) {
  /** @type {HTMLInputElement} */ (part(root, "route")).value = route.join(" ");
  /** @type {HTMLButtonElement} */ (part(root, "branch")).disabled =
    table.completed.length === RUNS;
  const lines = table.columns.map((column, index) =>
    Object.assign(document.createElement("li"), { textContent: says.column(column, index) }),
  );
  part(root, "columns").replaceChildren(...lines);
  if (!findings) return;
  slider.setAttribute("aria-valuetext", says.graph(findings, viewer.ply));
  write(root, "chance", percent(findings.chances[viewer.ply]));
}

/** @param {Frame} frame @param {number} ply */
viewer.present = (frame, ply) => {
  // A frame that was slow to come must not take a moment off the table.
  if (lesson.moment?.ply === ply) return;
  lesson.close();
  const wrong = findings?.moments.some((moment) => moment.mistake && moment.ply === ply);
  viewer.draw(frame, says.caption(frame, ply, viewer.plies), wrong ? "suspect" : "played");
  shown(frame, []);
};
/** @param {number} by */
viewer.step = (by) => lesson.step(by) || viewer.goto(viewer.ply + by);

/** @param {number} ply */
function visit(ply) {
  lesson.close();
  viewer.goto(ply);
}

/** @param {Moment} moment */
function open(moment) {
  slider.valueAsNumber = moment.ply;
  const isLast = moment === findings?.moments.at(-1);
  write(root, "onward", say(isLast ? "review.done" : "review.nextMoment"));
  lesson.open(moment);
  scrollTo(0, 0);
}

/** @param {Moment} moment @param {number} index */
function buttonFor(moment, index) {
  const button = document.createElement("button");
  const [title, worth] = [says.title(moment), says.worth(moment)].map((textContent) =>
    Object.assign(document.createElement("span"), { textContent }),
  );
  button.append(badge(moment, index), title, " ", worth);
  button.addEventListener("click", () => open(moment));
  return button;
}

/** @param {Findings} found */
function present(found) {
  const { summary, skill, luck, moments } = (findings = found);
  write(root, "summary", summary);
  const figures = { skill, luck: luck === null ? null : says.luck(luck) };
  for (const [name, figure] of Object.entries(figures)) {
    write(root, name, figure ?? "");
    /** @type {HTMLElement} */ (part(root, name).closest("div")).hidden = figure === null;
  }
  drawGraph(root, found);
  part(root, "moments").replaceChildren(...moments.map(buttonFor));
  const first = moments.find(({ mistake }) => mistake);
  part(root, "no-mistakes").hidden = skill === null || Boolean(first);
  part(root, "learn").hidden = !first;
  part(root, "learn").onclick = () => first && open(first);
  // The statistics link to a move by its number.
  const linked = moments.find(({ ply }) => location.hash === `#${ply + 1}`);
  if (linked) open(linked);
  else viewer.goto(viewer.ply || (moments[0]?.ply ?? 0));
}

/** @param {ReviewReport} report */
function told({ stage, ahead, found, verdict }) {
  part(root, "ask").hidden = stage !== "failed" || found !== null;
  if (found && !findings) present(found);
  else if (!found) {
    const waits = say(ahead ? "review.queued" : "review.working", { count: ahead });
    write(root, "summary", stage === "failed" ? say("review.failed") : waits);
    viewer.goto(viewer.ply);
  }
  const turn = verdict?.ply ?? null;
  write(root, "verdict", verdict?.sentence ?? (stage === "solving" ? say("review.solving") : ""));
  part(root, "solve").hidden = !found || verdict !== null || stage === "solving";
  part(root, "expert").hidden = !verdict?.expert_game;
  part(root, "turning-point").hidden = turn === null;
  part(root, "turning-point").onclick = () => {
    visit(turn ?? 0);
    scrollTo(0, 0);
  };
}

/** @param {string} name Of the form. @param {string} status The part that tells of trouble. */
function send(name, status) {
  part(root, name).hidden = true;
  askAndFollow(part(root, name), root.dataset.findings ?? "", {
    told,
    delayed: () => write(root, status, say("review.delayed")),
    gone: () => write(root, status, say("review.gone")),
  });
}

for (const [name, status] of [
  ["ask", "summary"],
  ["solve", "verdict"],
]) {
  part(root, name).addEventListener("submit", (event) => {
    event.preventDefault();
    send(name, status);
  });
}
part(root, "close").addEventListener("click", () => visit(viewer.ply));
part(root, "onward").addEventListener("click", () => {
  const moments = findings?.moments ?? [];
  const next = moments[moments.findIndex((moment) => moment === lesson.moment) + 1];
  if (next) open(next);
  else visit(viewer.ply);
});
send("ask", "summary");
