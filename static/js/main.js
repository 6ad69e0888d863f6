// The page with a table: joins the session, the table and the controls. Wiring only.

import { bindBoard } from "./access/board.js";
import { Autoplay } from "./live/autoplay.js";
import { Clock } from "./live/clock.js";
import { Session } from "./live/session.js";
import { followOtherTabs } from "./live/tabs.js";
import { keepUnsent } from "./live/unsent.js";
import { loadOptions } from "./options.js";
import { bindActions, gameActions, inPlay } from "./page/actions.js";
import { applyAppearance } from "./page/appearance.js";
import { coachActions } from "./page/coach-door.js";
import { reportConnection } from "./page/connection.js";
import { endingActions } from "./page/ending.js";
import { bindFullScreen } from "./page/full-screen.js";
import { newGameActions } from "./page/new-game.js";
import { Notices } from "./page/notices.js";
import { bindOptionsMenu } from "./page/options-menu.js";
import { part } from "./page/parts.js";
import { keepScore } from "./page/scoreboard.js";
import { bindShortcuts } from "./page/shortcuts.js";
import { strings } from "./strings.js";
import { Hand } from "./table/hand.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";

const root = /** @type {HTMLElement} */ (document.getElementById("peli"));
let options = loadOptions();
export const session = new Session(root.dataset.socketQuery ?? "");
const notices = new Notices(root);
const table = new Table(part(root, "table"), options);
const hand = new Hand(table, {
  ready: () => session.certain && session.game !== null && inPlay(session.game),
  play: (...moves) => session.ask(...moves.map((move) => /** @type {Command} */ ({ do: "move", move }))),
  say: (sentence) => notices.say(sentence),
});

/** @type {Promise<void> | undefined} */
let sounds;

/** The code of an option that is off is never fetched. */
async function loadExtras() {
  if (options.sound) sounds ??= import("./sound.js").then(({ playSounds }) => playSounds(session, () => options.sound));
  const mixed = options.mixedMoves && (await import("./rules/mixed.js"));
  hand.planner = mixed && options.mixedMoves ? mixed.planMove : null;
}

/** @param {Options} chosen */
function applyOptions(chosen) {
  options = chosen;
  loadExtras();
  applyAppearance(chosen);
  hand.oneTap = chosen.oneTap;
  hand.letGo();
  table.configure(chosen);
}

session.changed.listen((game) => {
  table.show(game);
  hand.follow(game);
  notices.set("left-game", Boolean(game.left_ply) && inPlay(game));
});
session.hinted.listen(({ move }) => {
  hand.suggest(move);
  notices.say(strings.hint(table.snapshot, move));
});
// A refusal with a reason has a notice of its own.
session.refused.listen(({ message, reason }) => reason || notices.say(message));

const autoplay = new Autoplay(session);
bindBoard({ root, session, table, hand, autoplay });
applyOptions(options);
followPointer(table, hand);
/** @type {HTMLDialogElement} */
const help = part(root, "keyboard-help");
const actions = {
  ...gameActions(session, hand),
  ...newGameActions(root, session, notices),
  ...endingActions(session, notices, autoplay),
  ...coachActions({ root, session, hand, autoplay }),
  keyboardHelp: { possible: () => true, run: () => help.showModal() },
};
bindShortcuts(root, bindActions(root, session, actions));
bindOptionsMenu(root, options, applyOptions);
bindFullScreen(root);
keepScore(root, session, new Clock(session));
reportConnection(root, session, notices);
followOtherTabs(session);
keepUnsent(session);
session.link.connect();
