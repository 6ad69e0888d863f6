// The list of key moments. The one on the table is open, and shows the expert's line step by step.

import { say } from "../language.js";
import { part, write } from "../page/parts.js";
import { says } from "./sentences.js";

/** @import { Viewer } from "../replay/viewer.js" */

/**
 * @param {HTMLElement} root @param {Viewer} viewer @param {KeyMoment[]} moments @param {(ply: number) => void} visit
 * @returns {(ply: number) => void} To be told whenever the player's own line is on the table.
 */
export function listMoments(root, viewer, moments, visit) {
  /** @type {HTMLTemplateElement} */
  const template = part(root, "moment");
  const followers = moments.map((moment) => {
    const item = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    /** How many of the expert's moves have been shown. */
    let shown = 0;
    write(item, "title", says.title(moment));
    write(item, "played", says.played(moment));
    write(item, "better", says.better(moment.better[0]));
    write(item, "evidence", says.evidence(moment));
    part(item, "title").addEventListener("click", () => visit(moment.ply));
    part(item, "compare").addEventListener("click", () => {
      const step = moment.better[shown++];
      if (!step) return visit(moment.ply);
      viewer.draw(step, says.betterCaption(step), "advised");
      write(
        item,
        "compare",
        shown < moment.better.length ? say("review.nextBetter") : say("review.showOwn"),
      );
      part(root, "caption").scrollIntoView({ block: "nearest" });
      part(root, "table").scrollIntoView({ block: "nearest" });
    });
    part(root, "moments").append(item);
    return (/** @type {number} */ ply) => {
      shown = 0;
      write(item, "compare", say("review.showBetter"));
      if (ply !== moment.ply && part(item, "detail").contains(document.activeElement))
        part(item, "title").focus({ preventScroll: true });
      part(item, "title").ariaExpanded = String(ply === moment.ply);
      part(item, "detail").hidden = ply !== moment.ply;
    };
  });
  write(root, "no-moments", moments.length ? "" : say("review.noMoments"));
  part(root, "key-moments").hidden = false;
  part(root, "to-moments").hidden = !moments.length;
  return (ply) => followers.forEach((follow) => follow(ply));
}
