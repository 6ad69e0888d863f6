// The Vaihtoehdot dialog. Its fields are named after the options, and apply as they change.

import { part } from "./parts.js";

/** @import { KeptOptions } from "../options.js" */

/** @param {HTMLElement} root @param {KeptOptions} options @returns {() => void} Opens the dialog. */
export function bindOptionsDialog(root, options) {
  /** @type {HTMLDialogElement} */
  const dialog = part(root, "options");
  const inputs = dialog.querySelectorAll("input");

  /** @param {Record<string, any>} chosen */
  function show(chosen) {
    for (const input of inputs) input.checked = chosen[input.name] === (input.type === "checkbox" || input.value);
  }

  show(options.chosen);
  options.changed.listen(show);
  for (const input of inputs) {
    input.addEventListener("change", () => options.choose({ [input.name]: input.type === "checkbox" ? input.checked : input.value }));
  }

  return () => {
    if (dialog.open) return;
    for (const control of root.querySelectorAll("[data-spare]")) {
      if (control.getClientRects().length === 0) borrow(control, dialog);
    }
    dialog.showModal();
  };
}

/**
 * A control that a small screen has no room for is in the dialog while that is open. It is moved,
 * not copied, so it keeps its state and its listeners.
 * @param {Element} control @param {HTMLDialogElement} dialog
 */
function borrow(control, dialog) {
  const home = document.createComment("");
  control.replaceWith(home);
  part(dialog, "borrowed").append(control);
  dialog.addEventListener("close", () => home.replaceWith(control), { once: true });
}
