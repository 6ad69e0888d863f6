// Makes a page's table play: joins the session, the table and the controls. Wiring only.

import { bindBoard } from "./access/board.js";
import { here } from "./language.js";
import { Autoplay } from "./sync/autoplay.js";
import { Clock } from "./sync/clock.js";
import { Dealer } from "./sync/dealer.js";
import { Hints } from "./sync/hints.js";
import { Link } from "./sync/link.js";
import { takeUpReleasedQueue } from "./sync/released-queue.js";
import { Session } from "./sync/session.js";
import { queryFor } from "./sync/query.js";
import { KeptOptions } from "./options.js";
import { bindActions, gameActions, inPlay } from "./page/actions.js";
import { applyAppearance } from "./page/appearance.js";
import { coachActions } from "./page/coach-button.js";
import { reportConnection } from "./page/connection.js";
import { endingActions } from "./page/ending.js";
import { bindMenu } from "./page/menu.js";
import { newGameActions } from "./page/new-game.js";
import { Notices } from "./page/notices.js";
import { extras } from "./page/on-demand.js";
import { part } from "./page/parts.js";
import { keepScore } from "./page/scoreboard.js";
import { guardSecondClicks } from "./page/second-click.js";
import { bindShortcuts } from "./page/shortcuts.js";
import { winActions } from "./page/win.js";
import { hintSaid } from "./phrases.js";
import { STOCK_DEAL } from "./rules/cards.js";
import { hasLeftGame } from "./rules/engine.js";
import { persist, storage } from "./storage.js";
import { Hand } from "./table/hand.js";
import { followPointer } from "./table/pointer.js";
import { Table } from "./table/table.js";

/** @param {HTMLElement} root @param {TableConfig} config */
export function mountTable(root, { awaited, onSuits } = {}) {
  // Only the shell has it, which the service worker shows in place of any page with a table.
  const { shell, socketQuery = "" } = root.dataset;
  const session = new Session(
    shell ? queryFor(here(), JSON.parse(shell)) : socketQuery,
    storage,
    (address, hasPlayer) => new Link(address, { tried: Boolean(shell), hasPlayer }),
  );
  if (awaited) session.awaited = awaited;
  const notices = new Notices(root);
  const options = new KeptOptions(storage, session.link);
  const table = new Table(part(root, "table"), options.chosen);
  const hand = handFor({ root, session, table, notices }, options);
  const ui = {
    root,
    session,
    notices,
    table,
    hand,
    hints: new Hints(session),
    dealer: new Dealer(session, storage),
    autoplay: new Autoplay(session),
  };

  followSession(ui);
  followOptions(ui, options);
  bindBoard(ui);
  followPointer(table, hand);
  /** @type {HTMLDialogElement} */
  const help = part(root, "keyboard-help");
  const actions = {
    ...gameActions(ui),
    ...newGameActions(ui, onSuits),
    ...endingActions(ui, notices),
    ...winActions(ui),
    ...coachActions(ui),
    keyboardHelp: { possible: () => true, run: () => help.showModal() },
  };
  bindShortcuts(root, bindActions(root, session, actions));
  bindMenu(ui, options);
  guardSecondClicks();
  keepScore(root, session, new Clock(session));
  reportConnection(root, session, notices);
  takeUpReleasedQueue(session, storage);
  new Promise((greeted) => session.link.greeted.listen(greeted))
    .then(extras)
    .then(({ takeReleaseWhenQuiet }) => takeReleaseWhenQuiet(session));
  // A lobby has no game, and an offline table no greeting.
  new Promise((ready) => [session.link.greeted, session.changed].map((each) => each.listen(ready)))
    .then(extras)
    .then(({ bindFullScreen, bindLanguageChoice }) => {
      bindFullScreen(root);
      bindLanguageChoice(root, notices);
    });
  // The page's own listeners come first.
  queueMicrotask(() => session.start());
  return ui;
}

/** @param {{root: HTMLElement, session: Session, table: Table, notices: Notices}} ui @param {KeptOptions} options */
function handFor({ root, session, table, notices }, options) {
  /** @type {HTMLDialogElement} */
  const warning = part(root, "deal-warning");
  /** @param {string[]} moves */
  const play = (...moves) =>
    session.ask(...moves.map((move) => /** @type {Command} */ ({ do: "move", move })));
  const hasEmptyColumn = () => table.snapshot.columns.some(({ cards }) => cards.length === 0);
  return new Hand(table, {
    play,
    ready: () => session.game !== null && inPlay(session.game),
    deal: () =>
      options.chosen.askToDeal && hasEmptyColumn() ? warning.showModal() : play(STOCK_DEAL),
    say: (sentence) => notices.say(sentence),
  });
}

/** @param {{root: HTMLElement, session: Session, table: Table, hand: Hand, hints: Hints, notices: Notices}} ui */
function followSession({ root, session, table, hand, hints, notices }) {
  session.changed.listen((game) => {
    table.show(game);
    hand.follow(game);
    notices.set("left-game", hasLeftGame(game) && inPlay(game));
  });
  hints.given.listen(({ idea, rank }) => {
    hand.suggest(idea?.move ?? null);
    notices.say(hintSaid(table.snapshot, idea, rank));
  });
  // A refusal with a reason has a notice of its own.
  session.refused.listen(({ message, reason }) => reason || notices.say(message));
  const dock = part(root, "dock");
  new ResizeObserver(() => table.keepClear(dock.offsetHeight)).observe(dock);
}

/** @param {{root: HTMLElement, session: Session, table: Table, hand: Hand, hints: Hints, notices: Notices}} ui @param {KeptOptions} options */
function followOptions(ui, options) {
  const { session, table, hand } = ui;

  /** @param {Options} chosen */
  function apply(chosen) {
    applyAppearance(chosen);
    hand.oneTap = chosen.oneTap;
    hand.letGo();
    table.configure(chosen);
  }

  async function bindExtras() {
    const more = await extras();
    const choosePlanner = () => (hand.planner = options.chosen.mixedMoves ? more.planMove : null);
    options.changed.listen(choosePlanner);
    choosePlanner();
    more.playSounds(session, () => options.chosen.sound);
    more.bindHabits(ui, options);
    more.followHelps(ui);
    more.followToday(ui);
    more.offerTransfer(ui);
    more.offerLessons(ui);
    more.offerPlans(ui);
    more.offerLastReview(ui);
    persist();
  }

  apply(options.chosen);
  options.changed.listen(apply);
  session.advanced.listen(({ before }) => before || bindExtras());
}
