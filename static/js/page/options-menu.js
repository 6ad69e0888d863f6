// The Vaihtoehdot dialog. Its fields are named after the options, and apply as they change.

import { saveOptions, validOptions } from "../options.js";
import { part } from "./parts.js";

/** @param {HTMLElement} root @param {Options} initial @param {(options: Options) => void} apply */
export function bindOptionsMenu(root, initial, apply) {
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
  part(root, "open-options").addEventListener("click", () => dialog.showModal());
}
