// The front page and a deal's page.

import { mountTable } from "./mount.js";

export const { session } = mountTable(/** @type {HTMLElement} */ (document.getElementById("peli")));
