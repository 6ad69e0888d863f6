// Points "Takaisin peliin" at the table that this tab last showed.

import { at, here } from "./language.js";

const KEY = "spiderpasianssi.table.1";

function pointBack() {
  const link = document.querySelector('[data-part="way-back"]');
  if (!(link instanceof HTMLAnchorElement)) return;
  try {
    // The address shows no table any more: its race is over, or its game is gone.
    if (sessionStorage.getItem(KEY) === here()) sessionStorage.removeItem(KEY);
    const table = new URL(at(sessionStorage.getItem(KEY) ?? "/"), location.origin);
    if (table.origin === location.origin) link.href = table.href;
  } catch {
    // Without storage the link leads to the front page.
  }
}

pointBack();
// A page that Back restores may be older than the latest table.
addEventListener("pageshow", pointBack);
