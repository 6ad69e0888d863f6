// Which game a page is about, for finding it among the browser's copies.

const PAGES = [
  /^\/jako\/(?<deal>\w+)\//,
  /^\/peli\/(?<game>\w+)\//,
  /^\/kisa\/(?<race>\w+)\//,
  /^\/paivan-jako\/(?:(?<date>\d+-\d+-\d+)\/)?(?:(?<daily>\d)\/)?$/,
  /^\/(?<suits>[124])-[a-z]+\/$/,
];
// The codes of the worked positions' deals begin so.
const WORKED = "STRATEG";

/** The socket's query for the page that the service worker's shell stands in for. @param {string} path */
export function queryFor(path) {
  const named = PAGES.map((page) => page.exec(path.replace(/\W*$/, "/"))?.groups).find(Boolean) ?? {
    kind: "casual",
  };
  const given = Object.entries(named).filter(([, value]) => value);
  return String(new URLSearchParams(given.length ? given : { kind: "daily" }));
}

/** Whether the page shows whatever casual game of that sort was played last. @param {string} path @param {Game} game */
export const isHomeOf = (path, { suits }) => path === "/" || queryFor(path) === `suits=${suits}`;

/** As the server would choose, as far as the browser knows. @param {Copy[]} copies The last played first. @param {string} query */
export function copyFor(copies, query) {
  const wish = Object.fromEntries(new URLSearchParams(query));
  return copies.find(({ game }) => {
    if (game.status === "given_up") return false;
    if (wish.game) return game.id === wish.game;
    if (wish.again && game.status === "won") return false;
    if (wish.deal) return game.deal === wish.deal.toUpperCase() && game.status !== "won";
    if (wish.race) return game.race === wish.race.toUpperCase();
    if (game.deal.startsWith(WORKED)) return false;
    if (wish.suits) return game.kind === "casual" && game.suits === Number(wish.suits);
    if (!wish.daily && !wish.date) return game.kind === (wish.kind ?? game.kind);
    return (
      game.kind === "daily" &&
      game.date === (wish.date ?? game.date) &&
      game.suits === Number(wish.daily ?? game.suits)
    );
  });
}
