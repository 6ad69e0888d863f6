// The socket's query says which game a page is about. The browser's copies are searched by it too.

export const FRONT_PAGE = "kind=casual";
// The codes of the worked positions' deals begin so.
const WORKED = "STRATEG";

/**
 * The query of the page that the service worker's shell stands in for.
 * @param {string} path @param {[pattern: string, query: string][]} tables From game/web/release.py.
 */
export function queryFor(path, tables) {
  const [pattern, query] = tables.find(([each]) => new RegExp(each).test(path)) ?? [];
  return pattern && query ? path.replace(new RegExp(pattern), query) : FRONT_PAGE;
}

/** Whether the page shows whatever casual game of that sort was played last. @param {string} query @param {Game} game */
export const isHomeOf = (query, { suits }) => query === FRONT_PAGE || query === `suits=${suits}`;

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
    if (game.deal.startsWith(WORKED)) return false;
    if (asked.suits) return game.kind === "casual" && game.suits === Number(asked.suits);
    if (!asked.daily && !asked.date) return game.kind === (asked.kind ?? game.kind);
    return game.date === (asked.date ?? game.date ?? "") && game.suits === Number(asked.daily);
  });
}
