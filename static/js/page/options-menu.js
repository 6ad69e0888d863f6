// The way to Vaihtoehdot, whose code is loaded only when it is first opened.

import { part } from "./parts.js";

/** @param {HTMLElement} root @param {Options} initial @param {(options: Options) => void} apply */
export function bindOptionsMenu(root, initial, apply) {
  /** @type {Promise<() => void> | undefined} */
  let opener;
  part(root, "open-options").addEventListener("click", async () => {
    opener ??= import("./options-dialog.js").then(({ bindOptionsDialog }) => bindOptionsDialog(root, initial, apply));
    (await opener)();
  });
}
