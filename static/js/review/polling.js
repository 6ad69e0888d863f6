// Asks for a review's findings until there are no more to come.

import { fetchText } from "../fetching.js";

const PAUSE_MS = 700;
const QUEUED_PAUSE_MS = 1500;

/**
 * @param {string} address
 * @param {{found: (findings: Findings) => void, delayed: () => void, gone: () => void}} reader
 */
export async function followFindings(address, { found, delayed, gone }) {
  for (;;) {
    const text = await fetchText(address, { wanted: () => true, delayed });
    if (text === null) return gone();
    /** @type {Findings} */
    const findings = JSON.parse(text);
    found(findings);
    if (findings.stage === "done" || findings.stage === "failed") return;
    await new Promise((resume) =>
      setTimeout(resume, findings.stage === "queued" ? QUEUED_PAUSE_MS : PAUSE_MS),
    );
  }
}
