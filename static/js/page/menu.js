// The table's part of Valikko, which early.js opens: the deal's code, the options, unfinished games.

import { at, say } from "../language.js";
import { gameLabel } from "../phrases.js";
import { isOver } from "../rules/engine.js";
import { bindSharing } from "../sharing/share.js";
import { extras } from "./on-demand.js";
import { part, write } from "./parts.js";

/** @import { Session } from "../sync/session.js" */
/** @import { KeptOptions } from "../options.js" */
/** @import { Table } from "../table/table.js" */

// A daily or a race that was left longer ago than this is no longer being competed on.
const CONTEST_MS = { daily: 24 * 3600000, race: 3600000 };

/** @param {{root: HTMLElement, session: Session, table: Table}} ui @param {KeptOptions} options */
export function bindMenu({ root, session, table }, options) {
  /** @type {HTMLDialogElement} */
  const menu = part(root, "menu");
  /** @type {Promise<() => void> | undefined} */
  let opener;

  part(root, "open-menu").addEventListener("click", () => {
    const code = session.game?.deal ?? "";
    write(menu, "code", code.replace(/^.{4}/, "$& "));
    part(menu, "send-deal").dataset.share = say("challenge", {
      address: location.origin + at(`/jako/${code}/`),
    });
    part(menu, "unfinished").replaceChildren(...unfinishedContests(session).map(linkTo));
  });
  part(menu, "open-options").addEventListener("click", async () => {
    menu.close();
    opener ??= extras().then(({ bindOptionsDialog }) => bindOptionsDialog(root, options, table));
    (await opener)();
  });
  bindSharing(menu);
}

/** @param {Session} session */
function unfinishedContests(session) {
  const isLive = (/** @type {Copy} */ { game, playedAt }) =>
    game.sealed &&
    !isOver(game) &&
    (game.race || game.plies > 0) &&
    Date.now() - playedAt < CONTEST_MS[game.race ? "race" : "daily"];
  return session.copies
    .all()
    .filter(isLive)
    .map(({ game }) => game)
    .filter(({ id }) => id !== session.game?.id);
}

/** @param {Game} game */
function linkTo(game) {
  const href = at(game.race ? `/kisa/${game.race}/` : `/paivan-jako/${game.date}/${game.suits}/`);
  return Object.assign(document.createElement("a"), {
    href,
    textContent: say("goOn", { game: gameLabel(game) }),
  });
}
