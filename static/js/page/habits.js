// Habits from other programs: vibration, marking the cards of one rank, and filling before a deal.

import { say } from "../language.js";
import { STOCK_DEAL } from "../rules/cards.js";
import { storage } from "../storage.js";
import { spotAt } from "../table/aim.js";

/** @import { Session } from "../sync/session.js" */
/** @import { KeptOptions } from "../options.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Notices } from "./notices.js" */

const VIBRATION_MS = 12;
const TOLD = "dealt-on-empty.1";

/** @param {{session: Session, table: Table, notices: Notices}} ui @param {KeptOptions} options */
export function bindHabits({ session, table, notices }, options) {
  const { surface } = table;
  let { sameRank, vibration } = options.chosen;
  let rank = "";
  let touched = false;

  function markRank() {
    for (const card of /** @type {NodeListOf<HTMLElement>} */ (surface.querySelectorAll(".card"))) {
      const { pile = "", card: face = "" } = card.dataset;
      card.classList.toggle("same-rank", sameRank && pile.startsWith("column") && face[0] === rank);
    }
  }

  /** @param {PointerEvent} event */
  function point({ clientX, clientY, type, buttons }) {
    // A drag keeps the rank that it began with.
    if (!sameRank || (type === "pointermove" && buttons)) return;
    const { left, top } = surface.getBoundingClientRect();
    const spot = spotAt(table.layout, { x: clientX - left, y: clientY - top });
    const face =
      spot && spot !== "stock" && spot.count
        ? table.layout.columns[spot.from].places.at(-spot.count)?.card
        : null;
    if (rank === (face?.[0] ?? "")) return;
    rank = face?.[0] ?? "";
    markRank();
  }

  surface.addEventListener("pointerdown", point);
  surface.addEventListener("pointermove", point);
  addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType === "touch"), true);
  session.changed.listen(() => sameRank && markRank());
  session.advanced.listen(
    ({ command }) =>
      vibration && touched && command?.do === "move" && navigator.vibrate?.(VIBRATION_MS),
  );
  session.advanced.listen(({ before, command }) => {
    const isDeal = command?.do === "move" && command.move === STOCK_DEAL;
    if (!isDeal || !before?.columns.some(({ cards }) => !cards.length) || storage.read(TOLD))
      return;
    storage.write(TOLD, "1");
    // After the hand has cleared what was said of the last table.
    queueMicrotask(() => notices.say(say("dealtOnEmpty")));
  });
  options.changed.listen((chosen) => {
    ({ sameRank, vibration } = chosen);
    markRank();
  });
}
