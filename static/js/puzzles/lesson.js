// A lesson: one tiny table after another, with the move to make marked on all but the last.

import { say } from "../language.js";
import { part } from "../page/parts.js";
import { noteKnown } from "./known.js";

/** @import { Panel } from "./panel.js" */

// Time to see what the move did.
const PAUSE_MS = 1400;

/** @param {Panel} panel @param {"first" | "suits"} name @param {Exercise[]} steps */
export function teach(panel, name, steps, done = 0) {
  const { root, felt } = panel;
  const isLast = done === steps.length - 1;
  root.dataset.lesson = name;
  root.dataset.last = String(isLast);
  felt.table.numbered = false;
  const title = say("puzzle.step", { step: done + 1, steps: steps.length });
  let timer = 0;
  panel.open(steps[done], title, ({ phase, nextMove }) => {
    clearTimeout(timer);
    if (phase === "playing" && !isLast) felt.hand.suggest(nextMove);
    if (phase !== "solved") return;
    if (!isLast) timer = setTimeout(teach, PAUSE_MS, panel, name, steps, done + 1);
    else {
      noteKnown(name);
      queueMicrotask(() => part(root, `after-${name}`).focus({ preventScroll: true }));
    }
    return steps[done].solved || say("puzzle.right");
  });
}
