// The coach's panel: a light, a sentence, and the buttons that suit them.

import { at, say } from "../language.js";
import { inPlay } from "../page/actions.js";
import { part, write } from "../page/parts.js";
import { moveName } from "../phrases.js";
import { Questions } from "./questions.js";

/** @import { Autoplay } from "../sync/autoplay.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Hand } from "../table/hand.js" */

/** @typedef {{root: HTMLElement, session: Session, hand: Hand, autoplay: Autoplay}} TableUi */

// Slow enough to follow by eye.
const PACE_MS = 700;

/** @param {TableUi} ui */
export function bindCoach({ root, session, hand, autoplay }) {
  const panel = part(root, "coach");
  /** @type {HTMLInputElement} */
  const follow = part(panel, "follow");
  const questions = new Questions(session);
  let deal = "";
  let position = "";
  /** What to say on reaching the ply that the coach is going back to. @type {((game: Game) => void) | null} */
  let onReturn = null;

  /** @param {Verdict | "idle" | "thinking" | "playing"} light @param {string} [sentence] */
  function show(light, sentence = say(`coach.${light}`)) {
    const hadFocus = panel.contains(document.activeElement);
    panel.dataset.light = light;
    write(panel, "coach-says", sentence);
    for (const button of panel.querySelectorAll("button")) {
      button.hidden = !(button.dataset.when?.split(" ").includes(light) ?? true);
    }
    // The button that was pressed may just have gone.
    const lostFocus = hadFocus && document.activeElement?.matches("[hidden], body");
    if (lostFocus) part(panel, "coach-says").focus({ preventScroll: true });
  }

  /** @param {"coach" | "retrace"} name @param {(reply: Reply, game: Game) => void} use */
  function ask(name, use) {
    if (!session.link.online) return show("idle", say("coachNeedsLink"));
    if (panel.dataset.light !== "winnable") show("thinking");
    questions.ask(name, (reply) => {
      if (!reply || !session.game)
        show("idle", session.link.online ? say("coach.idle") : say("coachNeedsLink"));
      else if (reply.type === "error") show("idle", reply.message);
      else use(reply, session.game);
      // The mark changes no version, so only a fresh state shows it.
      if (session.game?.assisted === false) session.sync(session.game.id);
    });
  }

  /** @param {(route: string, game: Game) => void} [useRoute] */
  function judge(useRoute) {
    ask("coach", (reply, game) => {
      if (reply.type !== "verdict") return;
      show(reply.verdict);
      if (reply.route) useRoute?.(reply.route, game);
    });
  }

  /** @param {Reply} reply @param {Game} from */
  function goBack(reply, from) {
    if (reply.type !== "turning_point") return;
    const { ply, move, after } = reply;
    if (ply === null) show("idle", say("coach.noWinAnywhere"));
    else if (move === null) show("winnable");
    else {
      /** @param {Game} game */
      const explain = (game) => {
        show(
          "winnable",
          say(after === "lost" ? "coach.provedTurn" : "coach.likelyTurn", {
            number: ply + 1,
            move: moveName(game, move),
          }),
        );
        hand.show(move, true);
      };
      branch(from, ply, explain);
    }
  }

  /** Goes on in a second game, so that this one keeps its moves. @param {Game} from @param {number} ply @param {(game: Game) => void} explain */
  function branch(from, ply, explain) {
    const { id, version } = from;
    session.link.send({ do: "branch", game: id, version, ply }, (reply) => {
      if (session.game?.id !== id) return;
      if (reply.type !== "state")
        return show("idle", reply.type === "error" ? reply.message : say("coach.idle"));
      // A race's page shows no other game than its own.
      if (!session.awaited({ ...from, ...reply.game }))
        return location.assign(at(`/peli/${reply.game.id}/`));
      onReturn = (game) => (game.id === reply.game.id ? explain(game) : show("idle"));
      session.take(reply);
    });
  }

  function close() {
    if (panel.contains(document.activeElement)) part(root, "open-menu").focus();
    panel.hidden = true;
    part(root, "open-coach").setAttribute("aria-expanded", "false");
    questions.forget();
    autoplay.stop();
  }

  /** @type {Record<string, () => void>} */
  const buttons = {
    judge: () => judge(),
    point: () =>
      judge((route, game) => {
        show("winnable", say("coach.next", { move: moveName(game, route.split(" ")[0]) }));
        hand.suggest(route.split(" ")[0]);
      }),
    step: () => judge((route) => session.ask({ do: "move", move: route.split(" ")[0] })),
    play: () => judge((route) => autoplay.start(route, PACE_MS)),
    stop: () => autoplay.stop(),
    back: () => ask("retrace", goBack),
    close,
  };
  for (const button of panel.querySelectorAll("button")) {
    button.addEventListener("click", () => buttons[button.value]());
  }
  follow.addEventListener("change", () => follow.checked && judge());
  autoplay.switched.listen(() => panel.hidden || (autoplay.running ? show("playing") : judge()));

  session.changed.listen((game) => {
    if (panel.hidden) return;
    // Another deal is not assisted until its player has been told.
    if (game.deal !== deal || !inPlay(game)) close();
    if (panel.hidden || !session.settled || position === `${game.id} ${game.version}`) return;
    position = `${game.id} ${game.version}`;
    if (autoplay.running) return;
    if (onReturn) onReturn(game);
    else if (follow.checked || document.activeElement?.matches("[value=step]")) judge();
    else show("idle");
    onReturn = null;
  });
  session.refused.listen(() => (onReturn = null));

  return {
    close,
    open() {
      deal = session.game?.deal ?? "";
      position = `${session.game?.id} ${session.game?.version}`;
      panel.hidden = false;
      part(root, "open-coach").setAttribute("aria-expanded", "true");
      show("thinking");
      judge();
    },
  };
}
