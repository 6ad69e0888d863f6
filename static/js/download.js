// An iOS Home Screen app opens a download in a preview with no way back, so there it is shared.

import { fetchText } from "./fetching.js";
import { part } from "./page/parts.js";

/** @type {HTMLAnchorElement} */
const link = part(document, "download");
/** @type {Promise<string | null> | null} */
let fetched = null;

/** @param {Event} event */
async function share(event) {
  event.preventDefault();
  let failed = false;
  fetched ??= fetchText(link.href, { wanted: () => !failed, delayed: () => (failed = true) });
  const text = await fetched;
  let again = text === null;
  if (text === null) fetched = null;
  else {
    const files = [new File([text], "spiderpasianssi.json", { type: "application/json" })];
    // A tap allows sharing only for a moment. After a slow fetch, the next tap finds the file ready.
    await navigator.share({ files }).catch(({ name }) => (again = name === "NotAllowedError"));
  }
  part(document, "download-again").hidden = !again;
}

if (navigator.standalone) link.addEventListener("click", share);
