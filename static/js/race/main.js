// A race's page: the ordinary table under a lobby, and everyone's progress above it.

import { say } from "../language.js";
import { mountTable } from "../mount.js";
import { part } from "../page/parts.js";
import { Field } from "./field.js";
import { followRace } from "./follow.js";
import { Lobby } from "./lobby.js";

// Time to see one's own win before the results take the page.
const LINGER_MS = 5000;

const cover = part(document, "lobby");
const code = cover.dataset.race ?? "";
// The socket greets with some game even in the lobby, and that one must not be played here.
const { notices, session } = mountTable(
  /** @type {HTMLElement} */ (document.getElementById("peli")),
  {
    /** @returns {boolean} */
    awaited: (game) => game.race === code || game.deal === session.game?.deal,
  },
);
const lobby = new Lobby(cover, session.link);
const field = new Field(part(document, "field"), (sentence) => notices.say(sentence));
/** @type {HTMLDialogElement} */
const resign = part(document, "resign");
let leaving = 0;

session.changed.listen(() => (cover.hidden = true));

followRace(session.link, code, (sentence) => lobby.say(sentence)).listen(({ race, own }) => {
  lobby.show(race, own);
  if (own) field.show(race.racers, own);
  const status = own?.progress?.status;
  part(document, "ask-resign").hidden = status !== "playing" && status !== "paused";
  // The same address then shows the results, or says why there is no race.
  if (
    race.status === "ended" ||
    race.status === "expired" ||
    status === "given_up" ||
    status === "won"
  ) {
    // Resigning is done under the table, and the results must still open at their top.
    history.scrollRestoration = "manual";
    leaving ||= setTimeout(() => location.reload(), status === "won" ? LINGER_MS : 0);
  }
});

part(document, "ask-resign").addEventListener("click", () => {
  resign.returnValue = "";
  resign.showModal();
});
resign.addEventListener("close", () => {
  if (!resign.returnValue) return;
  session.outbox.resign(code);
  if (!session.link.online) notices.say(say("resignWaits"));
});
