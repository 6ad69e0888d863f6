// Two small options: a touch of vibration for a move, and marking the open cards of one rank.

import { spotAt } from "../table/aim.js";

/** @import { Session } from "../sync/session.js" */
/** @import { KeptOptions } from "../options.js" */
/** @import { Table } from "../table/table.js" */

const VIBRATION_MS = 12;

/** @param {{session: Session, table: Table}} ui @param {KeptOptions} options */
export function bindHabits({ session, table }, options) {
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
  options.changed.listen((chosen) => {
    ({ sameRank, vibration } = chosen);
    markRank();
  });
}
