// One exercise being played: its line of moves, and what has come of it.

import { DECK_SIZE } from "../rules/cards.js";
import { play, withFacesOf } from "../rules/position.js";
import { Signal } from "../signal.js";
import { canReach, isReached } from "./goals.js";

const PACE_MS = 1800;

export class Attempt {
  /** @type {"playing" | "missed" | "solved" | "watching" | "watched"} */
  phase = "playing";
  /** @type {string[]} */
  route = [];
  /** With the player's own command, if that was the cause. @type {Signal<Command | undefined>} */
  changed = new Signal();
  #timer = 0;

  /** @param {Exercise} exercise */
  constructor(exercise) {
    this.exercise = exercise;
  }

  /** The cards that have turned show their faces only once the goal is reached. */
  get table() {
    const isOver = this.phase === "solved" || this.phase === "watched";
    return this.#tableAfter(this.route, isOver);
  }

  /** The solution's next move, as long as the line has followed it. */
  get nextMove() {
    const { solution } = this.exercise;
    const follows = this.route.every((move, at) => move === solution[at]);
    return follows ? (solution[this.route.length] ?? null) : null;
  }

  /** @param {string} move A legal one. */
  async play(move) {
    const route = [...this.route, move];
    const table = this.#tableAfter(route);
    const phase = isReached(this.exercise, table) ? "solved" : "playing";
    this.#enter(phase, route, { do: "move", move });
    if (phase === "solved" || this.nextMove) return;
    const wanted = () => this.route === route;
    if (!(await canReach(this.exercise, table, wanted)) && wanted()) this.#enter("missed", route);
  }

  undo() {
    const isOpen = this.phase === "playing" || this.phase === "missed";
    if (isOpen && this.route.length)
      this.#enter("playing", this.route.slice(0, -1), { do: "undo" });
  }

  restart() {
    this.#enter("playing", []);
  }

  /** Plays the solution, a move at a time. */
  watch(done = 0) {
    const { solution } = this.exercise;
    this.#enter(done < solution.length ? "watching" : "watched", solution.slice(0, done));
    if (done < solution.length) this.#timer = setTimeout(() => this.watch(done + 1), PACE_MS);
  }

  /** Nothing more is heard of it. */
  close() {
    clearTimeout(this.#timer);
    this.route = [];
  }

  /** @param {Attempt["phase"]} phase @param {string[]} route @param {Command} [command] */
  #enter(phase, route, command) {
    clearTimeout(this.#timer);
    [this.phase, this.route] = [phase, route];
    this.changed.emit(command);
  }

  /** @param {string[]} route */
  #tableAfter(route, revealed = false) {
    const { table, cards } = this.exercise;
    const known = withFacesOf(revealed ? cards : "??".repeat(DECK_SIZE), table);
    return route.reduce((before, move) => play(before, move, known) ?? before, table);
  }
}
