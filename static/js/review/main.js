// The review's page: joins the viewer and the findings as they arrive.

import { say } from "../language.js";
import { part, write } from "../page/parts.js";
import { Viewer } from "../replay/viewer.js";
import { listMoments } from "./moments.js";
import { followFindings } from "./polling.js";
import { says } from "./sentences.js";
import { drawStrip, verdictAt } from "./strip.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".review"));
const viewer = new Viewer(part(root, "viewer"));
const { plies } = viewer;
const won = "won" in root.dataset;
/** @type {Findings | null} */
let findings = null;
/** @type {((ply: number) => void) | null} */
let followMoments = null;
// The page goes to the turning point by itself only while the player has not begun to look around.
let untouched = true;

/** The last position known to be winnable, if the game went on from there. */
function turningPoint() {
  const searched = findings && findings.stage !== "queued" && findings.stage !== "strip";
  return searched && findings?.winnable_to !== plies ? (findings?.winnable_to ?? null) : null;
}

/** @param {number} ply */
function visit(ply) {
  viewer.goto(ply);
  part(root, "table").scrollIntoView({ block: "nearest" });
}

/** @param {Frame} frame @param {number} ply */
viewer.present = (frame, ply) => {
  const suspect =
    ply === turningPoint() || Boolean(findings?.moments?.some((moment) => moment.ply === ply));
  viewer.draw(
    frame,
    says.caption(frame, ply, plies, findings ? verdictAt(findings, ply) : "waiting"),
    suspect ? "suspect" : "played",
  );
  part(root, "ply").ariaValueText = says.place(ply, plies);
  /** @type {HTMLButtonElement} */ (part(root, "branch")).disabled = won && ply === plies;
  const lines = frame.columns.map((column, index) =>
    Object.assign(document.createElement("li"), { textContent: says.column(column, index) }),
  );
  part(root, "columns").replaceChildren(...lines);
  followMoments?.(ply);
};

/** @param {Findings} latest */
function found(latest) {
  const knew = findings;
  findings = latest;
  const { stage, moments, expert_won } = latest;
  const turn = turningPoint();
  drawStrip(root, latest, plies);
  write(root, "progress", stage === "done" ? "" : say(`stage.${stage}`));
  const searched =
    stage !== "queued" && stage !== "strip" && (stage !== "failed" || latest.winnable_to !== null);
  write(root, "outcome", searched ? says.outcome(latest, plies, won) : "");
  write(root, "cause", latest.cause ? say(`cause.${latest.cause}`) : "");
  write(root, "turn", say("review.showTurn", { number: (turn ?? 0) + 1 }));
  write(root, "expert-result", say(expert_won ? "review.expertWins" : "review.expertLoses"));
  // A key moment has a button of its own.
  part(root, "turn").hidden = turn === null || Boolean(moments?.some(({ ply }) => ply === turn));
  part(root, "retry").hidden = stage !== "failed";
  part(root, "expert").hidden = !latest.expert_game;
  // Redrawing after that would take the expert's line off the table.
  if (knew?.moments) return;
  if (moments) followMoments = listMoments(root, viewer, moments, visit);
  viewer.goto(untouched ? (turn ?? moments?.[0]?.ply ?? viewer.ply) : viewer.ply);
}

for (const name of ["click", "input", "keydown"])
  document.addEventListener(name, () => (untouched = false));
part(root, "turn").addEventListener("click", () => visit(turningPoint() ?? 0));
viewer.goto(won ? 0 : plies);
followFindings(root.dataset.findings ?? "", {
  found,
  delayed: () => write(root, "progress", say("review.delayed")),
  gone: () => write(root, "progress", say("review.gone")),
});
