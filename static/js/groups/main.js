// A group's page, and the groups above a daily's list.

import { bindSharing } from "../sharing/share.js";
import { watch } from "./watch.js";

for (const invitation of document.querySelectorAll("#kutsu")) bindSharing(invitation);
for (const box of document.querySelectorAll("[data-watch]"))
  watch(/** @type {HTMLElement} */ (box));
