// Tells a page without a table that midnight has passed.

import { part } from "../page/parts.js";

const notice = part(document, "new-day");
// The server gives the time left, since the device's own clock may be wrong.
const midnight = Date.now() + Number(notice.dataset.ms);

// One long timeout would stand still while the device sleeps.
const timer = setInterval(() => {
  if (Date.now() < midnight) return;
  notice.hidden = false;
  clearInterval(timer);
}, 1000);
