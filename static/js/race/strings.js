export const says = {
  alone: "Lähetä linkki ystävillesi. Kisan voi aloittaa, kun paikalla on vähintään kaksi pelaajaa.",
  host: "Olet isäntä. Aloita kisa, kun kaikki ovat paikalla.",
  guest: "Olet mukana. Kisa alkaa, kun isäntä aloittaa sen.",

  /** @param {number} seconds */
  countdown: (seconds) => (seconds > 0 ? `Kisa alkaa: ${seconds}` : "Kortit jaetaan…"),

  /** @param {number} place @param {number} among */
  place: (place, among) => `Sija ${place}/${among}`,
};
