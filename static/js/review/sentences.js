// Chooses what the review says. Moves are numbered from 1, so move `ply + 1` is the one made at `ply`.

import { say } from "../language.js";
import { cardName, moveName } from "../phrases.js";

export const says = {
  /** @param {Findings} findings @param {number} plies @param {boolean} won */
  outcome({ winnable_to: last, lost_from: lost }, plies, won) {
    if (won) return say("review.won");
    if (last === plies) return say("review.stillWinnable");
    if (lost === 0) return say("review.neverWinnable");
    if (last !== null && lost === last + 1) return say("review.lostAt", { number: lost });
    const route =
      last === null ? say("review.noRoute") : say("review.noRouteAfter", { number: last + 1 });
    return lost === null ? route : `${route} ${say("review.lostBy", { number: lost })}`;
  },

  /** @param {Frame} frame @param {number} ply @param {number} plies @param {string} verdict */
  caption(frame, ply, plies, verdict) {
    const told = say(`verdict.${verdict}`);
    if (frame.move)
      return `${told} ${say("review.ownMove", { number: ply + 1, plies, move: moveName(frame, frame.move) })}`;
    return frame.completed.length === 8 ? say("review.isWon") : `${say("review.last")} ${told}`;
  },

  /** @param {number} ply @param {number} plies */
  place: (ply, plies) =>
    ply < plies ? say("review.before", { number: ply + 1, plies }) : say("review.last"),

  /** @param {KeyMoment} moment */
  title: ({ ply, mistake }) =>
    say(mistake ? "review.mistake" : "review.doubt", { number: ply + 1 }),

  /** @param {KeyMoment} moment */
  played: ({ better, move }) => `${moveName(better[0], move)}.`,

  /** @param {KeyMoment["better"][number]} step */
  better: (step) => `${moveName(step, step.move)}. ${step.reason}`,

  /** @param {KeyMoment["better"][number]} step */
  betterCaption: (step) =>
    `${say("review.expertsMove", { move: moveName(step, step.move) })} ${step.reason}`,

  /** @param {KeyMoment} moment */
  evidence({ reshuffles, better_wins, played_wins, mistake }) {
    const trial = say("review.evidence", {
      better: better_wins,
      played: played_wins,
      tries: reshuffles,
    });
    return mistake ? trial : `${trial} ${say("review.maybeChance")}`;
  },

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
