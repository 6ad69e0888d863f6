// A race's page: the ordinary table under a lobby, and everyone's progress beside it.

import { isOutage } from "../live/link.js";
import { mountTable } from "../mount.js";
import { part, write } from "../page/parts.js";
import { storage } from "../storage.js";
import { strings } from "../strings.js";
import { followRace } from "./follow.js";
import { Lobby } from "./lobby.js";
import { says } from "./strings.js";

// Time to see one's own win before the results take the page.
const LINGER_MS = 5000;
const HIDDEN_AT_FIRST = 44;
const RESIGNING = "resigning.1";

const cover = part(document, "lobby");
const code = cover.dataset.race ?? "";
// The socket greets with some game even in the lobby, and that one must not be played here.
const { notices, session } = mountTable(/** @type {HTMLElement} */ (document.getElementById("peli")), {
  /** @returns {boolean} */
  awaited: (game) => game.race === code || game.deal === session.game?.deal,
});
const lobby = new Lobby(cover, session.link);
/** @type {HTMLDialogElement} */
const resign = part(document, "resign");
let leaving = 0;
let resigning = storage.read(RESIGNING) === code;

session.changed.listen(() => (cover.hidden = true));

/** A column for each racer, filling up as cards turn and runs leave. @param {Racer[]} racers @param {Racer} own */
function showField(racers, own) {
  if (own.place) write(document, "place", says.place(own.place, racers.length));
  const columns = racers.map((racer) => {
    const { runs = 0, hidden = HIDDEN_AT_FIRST } = racer.progress ?? {};
    const column = document.createElement("i");
    column.style.setProperty("--done", `${50 * (runs / 8 + 1 - hidden / HIDDEN_AT_FIRST)}%`);
    column.classList.toggle("own", racer === own);
    column.classList.toggle("away", !racer.connected);
    return column;
  });
  part(document, "columns").replaceChildren(...columns);
}

followRace(session.link, code, (sentence) => lobby.say(sentence)).listen(({ race, own }) => {
  lobby.show(race, own);
  if (own) showField(race.racers, own);
  const status = own?.progress?.status;
  part(document, "ask-resign").hidden = status !== "playing" && status !== "paused";
  // The same address then shows the results, or says why there is no race.
  if (race.status === "ended" || race.status === "expired" || status === "given_up" || status === "won") {
    leaving ||= setTimeout(() => location.reload(), status === "won" ? LINGER_MS : 0);
  }
});

part(document, "ask-resign").addEventListener("click", () => {
  resign.returnValue = "";
  resign.showModal();
});
resign.addEventListener("close", () => {
  if (!resign.returnValue) return;
  resigning = true;
  storage.write(RESIGNING, code);
  if (!session.link.online) notices.say(strings.resignWaits);
  sendResignation();
});
session.link.greeted.listen(sendResignation);

/** It is kept until the server has answered it, over a reload too. */
function sendResignation() {
  if (!resigning) return;
  session.link.send({ do: "resign", race: code }, (reply) => {
    if (isOutage(reply)) return session.link.reconnect();
    resigning = false;
    storage.remove(RESIGNING);
  });
}
