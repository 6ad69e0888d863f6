// The front page and a deal's page.

import { mountTable } from "./mount.js";

export const { session } = mountTable(/** @type {HTMLElement} */ (document.getElementById("peli")));

// While the shell stands in for a race's page, its racer must not count as absent.
const race = new URLSearchParams(session.query).get("race");
session.link.greeted.listen(({ game }) => {
  if (race && game.race === race) session.link.send({ do: "join", race }, () => {});
});
