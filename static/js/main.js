// The page with a table: joins the session, the table and the controls. Wiring only.

import { bindBoard } from "./access/board.js";
import { Autoplay } from "./live/autoplay.js";
import { Clock } from "./live/clock.js";
import { Dealer } from "./live/dealer.js";
import { Hints } from "./live/hints.js";
import { Link } from "./live/link.js";
import { takeUpReleasedQueue } from "./live/released-queue.js";
import { Session } from "./live/session.js";
import { queryFor } from "./offline/wish.js";
import { KeptOptions } from "./options.js";
import { bindActions, gameActions, inPlay } from "./page/actions.js";
import { applyAppearance } from "./page/appearance.js";
import { coachActions } from "./page/coach-door.js";
import { reportConnection } from "./page/connection.js";
import { endingActions } from "./page/ending.js";
import { bindFullScreen } from "./page/full-screen.js";
import { newGameActions } from "./page/new-game.js";
import { Notices } from "./page/notices.js";
import { extras } from "./page/on-demand.js";
import { bindOptionsMenu } from "./page/options-menu.js";
import { part } from "./page/parts.js";
import { takeReleaseWhenQuiet } from "./page/release.js";
import { keepScore } from "./page/scoreboard.js";
import { guardSecondClicks } from "./page/second-click.js";
import { bindShortcuts } from "./page/shortcuts.js";
import { storage } from "./storage.js";
import { strings } from "./strings.js";
import { Hand } from "./table/hand.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";

const root = /** @type {HTMLElement} */ (document.getElementById("peli"));
const isShell = "shell" in root.dataset;
const query = isShell ? queryFor(location.pathname) : (root.dataset.socketQuery ?? "");
export const session = new Session(query, storage, (address) => new Link(address, isShell));
export const notices = new Notices(root);
const options = new KeptOptions(storage, session.link);
const table = new Table(part(root, "table"), options.chosen);
const hand = new Hand(table, {
  ready: () => session.game !== null && inPlay(session.game),
  play: (...moves) => session.ask(...moves.map((move) => /** @type {Command} */ ({ do: "move", move }))),
  say: (sentence) => notices.say(sentence),
});
const hints = new Hints(session);
const dealer = new Dealer(session, storage);

/** @param {Options} chosen */
function applyOptions(chosen) {
  applyAppearance(chosen);
  hand.oneTap = chosen.oneTap;
  hand.letGo();
  table.configure(chosen);
}

async function bindExtras() {
  const { planMove, playSounds } = await extras();
  const choosePlanner = () => (hand.planner = options.chosen.mixedMoves ? planMove : null);
  options.changed.listen(choosePlanner);
  choosePlanner();
  playSounds(session, () => options.chosen.sound);
}

session.changed.listen((game) => {
  table.show(game);
  hand.follow(game);
  notices.set("left-game", Boolean(game.left_ply) && inPlay(game));
});
session.advanced.listen(({ before }) => before || bindExtras());
hints.given.listen(({ idea, rank }) => {
  hand.suggest(idea?.move ?? null);
  notices.say(strings.hint(table.snapshot, idea, rank));
});
// A refusal with a reason has a notice of its own.
session.refused.listen(({ message, reason }) => reason || notices.say(message));

const autoplay = new Autoplay(session);
bindBoard({ root, session, table, hand, autoplay });
applyOptions(options.chosen);
options.changed.listen(applyOptions);
followPointer(table, hand);
/** @type {HTMLDialogElement} */
const help = part(root, "keyboard-help");
const actions = {
  ...gameActions({ session, hand, hints, dealer }),
  ...newGameActions(root, session, dealer, notices),
  ...endingActions({ session, hints, autoplay }, notices),
  ...coachActions({ root, session, hand, autoplay }),
  keyboardHelp: { possible: () => true, run: () => help.showModal() },
};
bindShortcuts(root, bindActions(root, session, actions));
bindOptionsMenu(root, options);
bindFullScreen(root);
guardSecondClicks();
keepScore(root, session, new Clock(session));
reportConnection(root, session, notices);
takeUpReleasedQueue(session, storage);
takeReleaseWhenQuiet(session);
// A race's page first says which game it waits for.
setTimeout(() => session.start());
