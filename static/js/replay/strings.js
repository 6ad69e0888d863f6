import { strings } from "../strings.js";

export const says = {
  play: "Toista",
  stop: "Pysäytä",
  failed: "Uusintaa ei saatu haettua. Tarkista yhteys ja yritä uudelleen.",

  /** @param {Frame} frame @param {number} ply @param {number} plies */
  caption: (frame, ply, plies) =>
    `Siirrot ${ply}/${plies}, pisteet ${frame.score}.` +
    (frame.move ? ` Seuraavaksi ${strings.move(frame, frame.move)}.` : ""),
};
