// A double click sends a form once. A login's code works only once, and a notice would be doubled.

const PAUSE_MS = 3000;
let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PAUSE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
