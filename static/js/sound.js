// Quiet sounds for what happens at the table. They are synthesised, so there is nothing to fetch.

import { RUNS } from "./rules/cards.js";

/** @import { Session } from "./sync/session.js" */

/** Pitches in hertz, and in seconds the gap between the notes and the length of each. */
const TUNES = {
  move: { notes: [330], gap: 0, length: 0.07 },
  back: { notes: [247], gap: 0, length: 0.07 },
  deal: { notes: [294, 311, 330, 349, 370], gap: 0.05, length: 0.05 },
  run: { notes: [523, 659, 784], gap: 0.09, length: 0.3 },
  win: { notes: [523, 659, 784, 1047, 1319], gap: 0.13, length: 0.6 },
};
const VOLUME = 0.08;
const SILENT = 0.0001;

/** @param {Game} before @param {Game} after @returns {keyof TUNES | null} */
export function tuneFor(before, after) {
  if (after.id !== before.id) return "deal";
  if (after.ply < before.ply) return "back";
  if (after.completed.length > before.completed.length)
    return after.completed.length === RUNS ? "win" : "run";
  if (after.stock < before.stock) return "deal";
  return after.ply > before.ply ? "move" : null;
}

/** @param {Session} session @param {() => boolean} isOn */
export function playSounds(session, isOn) {
  /** @type {AudioContext | undefined} */
  let audio;
  let heard = session.game;

  session.changed.listen((game) => {
    const tune = heard && tuneFor(heard, game);
    heard = game;
    // A hidden tab only follows a game that is played in another.
    if (!tune || !isOn() || document.hidden) return;
    // Browsers allow sound only after a gesture, and a move is one.
    audio ??= new AudioContext();
    audio.resume();
    const { notes, gap, length } = TUNES[tune];
    for (const [index, frequency] of notes.entries())
      pluck(audio, frequency, audio.currentTime + index * gap, length);
  });
}

/** @param {AudioContext} audio @param {number} frequency @param {number} start @param {number} length */
function pluck(audio, frequency, start, length) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  // An abrupt start or end would click.
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + length);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}
