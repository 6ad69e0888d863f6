// The Vaihtoehdot dialog. Its fields are named after the options, and apply as they change.

import { CardView } from "../table/card.js";
import { part } from "./parts.js";

/** @import { KeptOptions } from "../options.js" */
/** @import { Table } from "../table/table.js" */

const SAMPLE = [null, "QD", "7C", "KS", "AH"];

/** @param {HTMLElement} root @param {KeptOptions} options @param {Table} table @returns {() => void} Opens the dialog. */
export function bindOptionsDialog(root, options, table) {
  /** @type {HTMLDialogElement} */
  const dialog = part(root, "options");
  const inputs = dialog.querySelectorAll("input");

  /** @param {Record<string, any>} chosen */
  function show(chosen) {
    for (const input of inputs)
      input.checked = chosen[input.name] === (input.type === "checkbox" || input.value);
  }

  const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
  dialog
    .querySelector('[name="vibration"]')
    ?.closest("label")
    ?.toggleAttribute("hidden", !canVibrate);
  show(options.chosen);
  options.changed.listen(show);
  options.changed.listen(() => showSample(part(dialog, "sample"), table));
  // A closed dialog keeps no cards, which might be taken for the table's.
  dialog.addEventListener("close", () => part(dialog, "sample").replaceChildren());
  for (const input of inputs) {
    input.addEventListener("change", () =>
      options.choose({ [input.name]: input.type === "checkbox" ? input.checked : input.value }),
    );
  }

  return () => {
    if (!dialog.open) dialog.showModal();
    showSample(part(dialog, "sample"), table);
  };
}

/** A few cards at the table's present size. @param {HTMLElement} box @param {Table} table */
function showSample(box, table) {
  const surface = /** @type {HTMLElement} */ (table.surface.cloneNode());
  surface.style.height = "";
  const { card } = table.layout;
  for (const [id, face] of SAMPLE.slice(
    0,
    Math.floor(box.clientWidth / (card.width + 12)),
  ).entries()) {
    const view = new CardView(id);
    view.show({ id, card: face, rank: card.rank, pile: "", index: 0, x: 0, y: 0 }, card.compact);
    surface.append(view.element);
  }
  box.replaceChildren(surface);
}
