// Sends a request of the review's, and asks for the report until there is no more to come.

import { fetchText } from "../fetching.js";

// For each review in the queue, so that a crowd's asking does not slow the server.
const PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 5000;

/**
 * @param {HTMLFormElement} form @param {string} address The report's.
 * @param {{told: (report: ReviewReport) => void, delayed: () => void, gone: () => void}} reader
 */
export async function askAndFollow(form, address, { told, delayed, gone }) {
  const reader = { wanted: () => true, delayed };
  if ((await fetchText(form.action, reader, new FormData(form))) === null) return gone();
  for (;;) {
    const text = await fetchText(address, reader);
    if (text === null) return gone();
    /** @type {ReviewReport} */
    const report = JSON.parse(text);
    told(report);
    if (report.stage === "done" || report.stage === "failed") return;
    const pause = Math.min(LONGEST_PAUSE_MS, PAUSE_MS * (report.ahead + 1));
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
