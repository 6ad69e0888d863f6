// Tells a screen reader what happened, once, when the cards that turned are known.

import { part } from "../page/parts.js";
import { awaitsFaces } from "../rules/position.js";
import { spoken } from "./speech.js";

/** @import { TableUi } from "./controls.js" */

const KEPT_SENTENCES = 5;

/**
 * @param {TableUi} ui @param {Game | null} since
 * @returns {(sentence: string) => void} Announces a sentence.
 */
export function announceResults({ root, session, autoplay }, since) {
  const log = part(root, "announcements");
  let told = since;

  /** Each is a new element, so that the same sentence twice is heard twice. @param {string} sentence */
  function announce(sentence) {
    if (!sentence) return;
    log.appendChild(document.createElement("p")).textContent = sentence;
    if (log.children.length > KEPT_SENTENCES) log.children[0].remove();
  }

  // Hints and refusals are heard from the log alone, or a repeated one would be silent.
  const shown = part(root, "sentence");
  shown.setAttribute("aria-hidden", "true");
  new MutationObserver(() => announce(shown.textContent ?? "")).observe(shown, { childList: true });

  /** @param {Game} game @param {Command} [command] */
  function tell(game, command) {
    const before = told;
    told = game;
    // The win's dialog and the restart's notice speak for themselves, and speech cannot keep up with autoplay.
    const hasNotice = command?.do === "restart" && !part(root, "left-game").hidden;
    if (before && game.status !== "won" && !hasNotice && !autoplay.running) {
      announce(spoken.result(before, game, command));
    }
  }

  session.advanced.listen(({ game, command, midway }) => midway || tell(game, command));
  if (session.game && !awaitsFaces(session.game)) tell(session.game, session.lastDone);
  return announce;
}
