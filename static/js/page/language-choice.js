// Changing the language at the table, without losing the game that lies on it.

import { CHOICE, say } from "../language.js";

/** @import { Notices } from "./notices.js" */

/** @param {HTMLElement} root @param {Notices} notices */
export function bindLanguageChoice(root, notices) {
  root.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[hreflang]");
    if (!(link instanceof HTMLAnchorElement)) return;
    // The query may have come to name another game since the page was made.
    const query = new URLSearchParams(location.search);
    query.set(CHOICE, link.hreflang);
    link.search = String(query);
    if (root.dataset.link !== "offline") return;
    // The browser has only this language, and perhaps no page at all to come back to.
    event.preventDefault();
    notices.say(say("languageNeedsLink"));
  });
}
