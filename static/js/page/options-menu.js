// The way to Vaihtoehdot.

import { extras } from "./on-demand.js";
import { part } from "./parts.js";

/** @import { KeptOptions } from "../options.js" */

/** @param {HTMLElement} root @param {KeptOptions} options */
export function bindOptionsMenu(root, options) {
  /** @type {Promise<() => void> | undefined} */
  let opener;
  part(root, "open-options").addEventListener("click", async () => {
    opener ??= extras().then(({ bindOptionsDialog }) => bindOptionsDialog(root, options));
    (await opener)();
  });
}
