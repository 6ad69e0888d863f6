// The words and buttons beside the table.

import { say } from "../language.js";
import { part, write } from "../page/parts.js";
import { bindShortcuts } from "../page/shortcuts.js";
import { moveName } from "../phrases.js";
import { Attempt } from "./attempt.js";
import { Felt } from "./felt.js";

export class Panel {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    const felt = (this.felt = new Felt(root));
    /** @type {Record<string, () => void>} */
    const actions = {
      undo: () => felt.attempt?.undo(),
      restart: () => felt.attempt?.restart(),
      watch: () => felt.attempt?.watch(),
      deal: () => felt.hand.deal(performance.now()),
      keyboardHelp: () =>
        /** @type {HTMLDialogElement} */ (part(root, "keyboard-help")).showModal(),
    };
    bindShortcuts(root, (action) => actions[action]?.());
    for (const button of root.querySelectorAll("button")) {
      // The second click of a double one would land on whatever has taken the button's place.
      button.addEventListener("click", (event) => {
        const { action = "" } = button.dataset;
        if (event.detail < 2 || action === "undo") return actions[action]?.();
        event.preventDefault();
        event.stopImmediatePropagation();
      });
    }
  }

  /**
   * @param {Exercise} exercise @param {string} title
   * @param {(attempt: Attempt) => string | void} judge Hears of each change, and may word the outcome.
   */
  open(exercise, title, judge) {
    const attempt = new Attempt(exercise);
    const { prompt, goal, column, table } = exercise;
    this.root.dataset.stock = String(table.stock > 0);
    this.root.dataset.runs = String(["run", "win"].includes(goal) || table.completed.length > 0);
    this.felt.open(attempt);
    write(this.root, "title", title);
    write(this.root, "goal", prompt ?? say(`goal.${goal}`, { column: (column ?? 0) + 1 }));
    const show = () => this.#show(attempt, judge(attempt) || outcomeOf(attempt));
    attempt.changed.listen(show);
    show();
    return attempt;
  }

  /** @param {Attempt} attempt @param {string} outcome */
  #show({ phase, route, nextMove, exercise: { principle, solution } }, outcome) {
    const { root } = this;
    const focused = document.activeElement;
    root.dataset.phase = phase;
    root.dataset.shortest = String(phase === "solved" && route.length <= solution.length);
    write(root, "outcome", outcome);
    const explains = principle && (phase === "solved" || phase === "watched");
    write(root, "principle", explains ? say(`principle.${principle}`) : "");
    write(root, "why", explains ? say(`lesson.${principle}`) : "");
    for (const control of /** @type {NodeListOf<HTMLElement>} */ (
      root.querySelectorAll("[data-phases]")
    ))
      control.hidden = !control.dataset.phases?.includes(phase);
    for (const button of root.querySelectorAll("[data-needs-moves]"))
      button.setAttribute("aria-disabled", String(route.length === 0));
    if (phase === "watching") this.felt.hand.show(nextMove);
    if (focused instanceof HTMLElement && root.contains(focused) && !focused.offsetParent)
      part(root, "goal").focus({ preventScroll: true });
  }
}

/** @param {Attempt} attempt */
function outcomeOf({ phase, route, table, nextMove, exercise }) {
  const { solution, tempting, missed = "", solved } = exercise;
  if (phase === "missed") return route[0] === tempting ? missed : say("puzzle.missed");
  if (phase === "solved") return solved || say("puzzle.solved");
  if (phase === "watched") return say("puzzle.watched");
  if (phase === "playing" || !nextMove) return "";
  const [step, steps] = [route.length + 1, solution.length];
  return say("puzzle.watching", { step, steps, move: moveName(table, nextMove) });
}
