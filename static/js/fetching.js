// Every request that a script makes over HTTP. One that fails for a passing reason is made again.

// Longer than the server takes to say that a store is not answering.
const TIMEOUT_MS = 12000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 8000;
const TOO_MANY_REQUESTS = 429;

/**
 * The text at the address, or null if the server refuses for good or it is no longer wanted.
 * @param {string} address
 * @param {{wanted: () => boolean, delayed: () => void}} reader `delayed` hears of each failure that is retried.
 * @param {FormData} [form] Is posted, so it must be safe to send twice.
 */
export async function fetchText(address, { wanted, delayed }, form) {
  for (let wait = FIRST_RETRY_MS; wanted(); wait = Math.min(2 * wait, LAST_RETRY_MS)) {
    const text = await attempt(address, form);
    if (text !== undefined) return text;
    if (wanted()) delayed();
    // The jitter keeps a recovering server from getting every player back in the same instant.
    await new Promise((resume) => setTimeout(resume, wait * (0.5 + Math.random() / 2)));
  }
  return null;
}

/** Undefined if it is worth another try. @param {string} address @param {FormData} [body] */
async function attempt(address, body) {
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, {
      signal: request.signal,
      method: body ? "POST" : "GET",
      body,
    });
    if (response.ok) return await response.text();
    return response.status >= 500 || response.status === TOO_MANY_REQUESTS ? undefined : null;
  } catch {
    return undefined;
  } finally {
    clearTimeout(deadline);
  }
}
