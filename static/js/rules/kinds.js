// What each kind of game is for. Every page has the table, which game/engine/kinds.py explains.

/** @type {Record<string, Purpose>} */
export const PURPOSES = JSON.parse(
  globalThis.document?.getElementById("kinds")?.textContent ?? "{}",
);

/** @param {{kind: string}} game */
export const purposeOf = ({ kind }) => PURPOSES[kind];

/** It goes on from a position that came from elsewhere, and leads back there. @param {Game} game */
export const isPractice = (game) => !purposeOf(game).counted;
