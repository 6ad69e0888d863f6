// Chooses what the review says. Moves are numbered from 1, so move `ply + 1` is the one made at `ply`.

import { say } from "../language.js";
import { cardName, moveName } from "../phrases.js";
import { RUNS } from "../rules/cards.js";

const points = (/** @type {number} */ share) => Math.round(100 * share);

/** Rounding must not promise a win, or rule one out. */
export const percent = (share = 0) =>
  say("percent", { share: share % 1 ? Math.min(99, Math.max(1, points(share))) : 100 * share });

export const says = {
  /** @param {number} luck */
  luck: (luck) => `${["−", "", "+"][Math.sign(points(luck)) + 1]}${Math.abs(points(luck))}`,

  /** @param {Frame} frame @param {number} ply @param {number} plies */
  caption(frame, ply, plies) {
    if (frame.move)
      return say("review.ownMove", { number: ply + 1, plies, move: moveName(frame, frame.move) });
    return say(frame.completed.length === RUNS ? "review.isWon" : "review.last");
  },

  /** The graph at one ply, for those who cannot see it. @param {Findings} findings @param {number} ply */
  graph({ chances, costs, moments }, ply) {
    const told = [say("review.chance", { chance: percent(chances[ply]) })];
    if (ply === costs.length) return `${say("review.last")} ${told[0]}`;
    const moment = moments.find((each) => each.ply === ply);
    told.unshift(`${moment ? says.title(moment) : say("review.move", { number: ply + 1 })}.`);
    const [cost, swing] = [costs[ply], chances[ply + 1] - chances[ply] + costs[ply]].map(points);
    if (cost) told.push(say("review.choiceTook", { points: cost }));
    if (swing)
      told.push(
        say(swing > 0 ? "review.cardsGave" : "review.cardsTook", { points: Math.abs(swing) }),
      );
    return told.join(" ");
  },

  /** @param {Moment} moment */
  title: ({ ply, mistake }) => say(mistake ? "review.mistake" : "review.find", { number: ply + 1 }),

  /** @param {Moment} moment */
  worth: ({ mistake, before, after }) =>
    mistake ? `${points(before ?? 0)} → ${percent(after)}` : "",

  /** @param {Snapshot["columns"][number]} column @param {number} index */
  column({ hidden, cards }, index) {
    const names = [
      ...(hidden ? [say("hiddenCards", { count: hidden })] : []),
      ...cards.map(cardName),
    ];
    return say(names.length ? "column" : "emptyColumn", {
      column: index + 1,
      cards: names.join(", "),
    });
  },
};
