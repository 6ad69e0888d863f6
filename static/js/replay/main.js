// A page with a replay.

import { bindSharing } from "../sharing/share.js";
import { Viewer } from "./viewer.js";

new Viewer(/** @type {HTMLElement} */ (document.querySelector(".replay"))).goto(0);
bindSharing(document);
