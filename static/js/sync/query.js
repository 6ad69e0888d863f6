// The socket's query says which game a page is about. The browser's copies are searched by it too.

import { purposeOf } from "../rules/kinds.js";

export const FRONT_PAGE = "kind=casual";

/**
 * The query of the page that the service worker's shell stands in for.
 * @param {string} path @param {[pattern: string, query: string][]} tables From game/web/release.py.
 */
export function queryFor(path, tables) {
  const [pattern, query] = tables.find(([each]) => new RegExp(each).test(path)) ?? [];
  return pattern && query ? path.replace(new RegExp(pattern), query) : FRONT_PAGE;
}

/** Whether the page shows whatever casual game of that sort was played last. @param {string} query @param {Game} game */
export const isHomeOf = (query, game) =>
  purposeOf(game).front_page && [FRONT_PAGE, `suits=${game.suits}`].includes(query);

/** Whether the page is a daily's or a race's. @param {string} query */
export const isContest = (query) => /\b(daily|race)\b/.test(query);

/** As the server would choose, as far as the browser knows. @param {Copy[]} copies The last played first. @param {string} query */
export function copyFor(copies, query) {
  const asked = Object.fromEntries(new URLSearchParams(query));
  return copies.find(({ game }) => {
    if (game.status === "given_up") return false;
    if (asked.game) return game.id === asked.game;
    if (asked.again && game.status === "won") return false;
    if (asked.deal) return game.deal === asked.deal.toUpperCase() && game.status !== "won";
    if (asked.race) return game.race === asked.race.toUpperCase();
    if (asked.daily || asked.date)
      return game.date === (asked.date ?? game.date ?? "") && game.suits === Number(asked.daily);
    if (asked.kind) return game.kind === asked.kind;
    return purposeOf(game).front_page && game.suits === Number(asked.suits ?? game.suits);
  });
}
