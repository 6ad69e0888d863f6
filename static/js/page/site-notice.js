// The moderators' notice. Once closed, it stays closed in every tab of this browser.

import { storage } from "../storage.js";
import { part, write } from "./parts.js";

/** @import { Notices } from "./notices.js" */

/** @typedef {{mark: string, date: string, text: string, language: string, ms_left: number}} SiteNotice */

const CLOSED = "closed-notice.1";

/** Returns the function that is told of the notice in force. @param {HTMLElement} root @param {Notices} notices */
export function bindSiteNotice(root, notices) {
  let mark = "";
  part(root, "close-site-notice").addEventListener("click", () => storage.write(CLOSED, mark));

  return (/** @type {SiteNotice | null} */ notice) => {
    // Closing one notice must not keep the next one away.
    if (notice?.mark !== mark) notices.set("site-notice", false);
    if (!notice) return;
    ({ mark } = notice);
    write(root, "site-notice-date", notice.date);
    write(root, "site-notice-text", notice.text);
    part(root, "site-notice-text").lang = notice.language;
    notices.set("site-notice", storage.read(CLOSED) !== mark);
  };
}
