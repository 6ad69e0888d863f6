// Keeps unanswered commands in the browser, so that a reload on a broken link loses no move.

/** @import { Session } from "./session.js" */

/** @param {string} gameId */
const keyOf = (gameId) => `spiderpasianssi.unsent.1.${gameId}`;

/** @param {Session} session */
export function keepUnsent(session) {
  let kept = "";

  function keep() {
    const unsent = session.unsent;
    const key = unsent ? keyOf(unsent.before.id) : "";
    if (kept && kept !== key) localStorage.removeItem(kept);
    kept = key;
    if (unsent) localStorage.setItem(key, JSON.stringify(unsent));
  }

  /** @param {Game} game */
  function takeUp({ id }) {
    const stored = localStorage.getItem(keyOf(id));
    localStorage.removeItem(keyOf(id));
    if (stored) session.takeUp(JSON.parse(stored));
  }

  session.changed.listen(() => ifAllowed(keep));
  session.confirmed.listen(({ game, before }) => {
    // The other listeners first get to see the game as it came.
    if (!before) queueMicrotask(() => ifAllowed(() => takeUp(game)));
  });
}

/** @param {() => void} useStorage */
function ifAllowed(useStorage) {
  try {
    useStorage();
  } catch {
    // Where site data is blocked or full, the commands last as long as the page.
  }
}
