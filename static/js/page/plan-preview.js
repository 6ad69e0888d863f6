// Shows a hint's whole plan on the table, and puts the cards back. No move is made.

import { say } from "../language.js";
import { moveName } from "../phrases.js";
import { play } from "../rules/position.js";
import { part } from "./parts.js";

/** @import { Hints } from "../sync/hints.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Hand } from "../table/hand.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Notices } from "./notices.js" */

const PACE_MS = 1600;

/** @param {{root: HTMLElement, session: Session, table: Table, hand: Hand, hints: Hints, notices: Notices}} ui */
export function offerPlans({ root, session, table, hand, hints, notices }) {
  /** @type {string[]} */
  let plan = [];
  let place = "";
  let timer = 0;
  const placeNow = () =>
    JSON.stringify([session.game?.id, session.game?.status, session.game?.ids]);

  /** The last move is only marked, since it may turn a card. @param {Snapshot} before @param {number} step */
  function show(before, step) {
    const move = plan[step];
    table.show({ ...before, deal: session.game?.deal });
    hand.show(move);
    notices.say(
      say("planStep", { step: step + 1, steps: plan.length, move: moveName(before, move) }),
    );
    timer = setTimeout(() => {
      const next = step + 1 < plan.length && play(before, move, session.game?.cards ?? "");
      if (next) show(next, step + 1);
      else stop();
    }, PACE_MS);
  }

  function stop() {
    if (!timer || !session.game) return;
    clearTimeout(timer);
    timer = 0;
    table.show(session.game);
    hand.suggest(place === placeNow() ? plan[0] : null);
  }

  hints.given.listen(({ idea }) => {
    [plan, place] = [idea?.plan?.split(" ") ?? [], placeNow()];
    notices.set("plan", plan.length > 1);
  });
  session.changed.listen(() => {
    stop();
    if (place !== placeNow()) notices.set("plan", false);
  });
  part(root, "show-plan").addEventListener("click", () => {
    stop();
    if (session.game) show(session.game, 0);
  });
  addEventListener("keydown", stop, true);
  addEventListener(
    "pointerdown",
    (event) => {
      // The press was aimed at cards that are about to go back.
      if (timer && table.surface.contains(/** @type {Node} */ (event.target)))
        event.stopPropagation();
      stop();
    },
    true,
  );
}
