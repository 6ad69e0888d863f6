// The Vaihtoehdot dialog. Its fields are named after the options, and apply as they change.

import { saveOptions, validOptions } from "../options.js";
import { part } from "./parts.js";

/**
 * @param {HTMLElement} root @param {Options} initial @param {(options: Options) => void} apply
 * @returns {() => void} Opens the dialog.
 */
export function bindOptionsDialog(root, initial, apply) {
  /** @type {HTMLDialogElement} */
  const dialog = part(root, "options");
  /** @type {Record<string, unknown>} */
  const chosen = { ...initial };

  for (const input of dialog.querySelectorAll("input")) {
    const value = () => (input.type === "checkbox" ? input.checked : input.value);
    input.checked = chosen[input.name] === (input.type === "checkbox" ? true : input.value);
    input.addEventListener("change", () => {
      chosen[input.name] = value();
      const options = validOptions(chosen);
      saveOptions(options);
      apply(options);
    });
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
