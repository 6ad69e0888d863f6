// One player's game over the link: what the server has confirmed, and the commands that wait.

import { forecast } from "../rules/forecast.js";
import { Signal } from "../signal.js";
import { strings } from "../strings.js";
import { Link, isOutage, socketAddress } from "./link.js";

export class Session {
  /** `game` is new, or the queue has emptied. @type {Signal<Game>} */
  changed = new Signal();
  /**
   * The server has sent a state. It is `midway` when more commands of the same gesture follow.
   * @type {Signal<{game: Game, before: Game | null, own: boolean, command?: Command, midway: boolean}>}
   */
  confirmed = new Signal();
  /** @type {Signal<HintReply>} */
  hinted = new Signal();
  /** @type {Signal<{message: string, reason?: string}>} */
  refused = new Signal();

  /** The game to show: the confirmed one with the waiting commands played. @type {Game | null} */
  game = null;
  /** Whether the cards of `game` are where the next move will find them. */
  certain = false;
  /** The command that led to the confirmed game, if it was this tab's. @type {Command | undefined} */
  lastDone;
  /** The table stays bare until a game passes this. @type {(game: Game) => boolean} */
  awaited = () => true;

  /** @type {Game | null} */
  #stored = null;
  /** Only the first is in flight. @type {Command[]} */
  #queue = [];
  /** @type {WeakSet<Command>} */
  #midway = new WeakSet();
  /** @type {Snapshot[]} */
  #seen = [];
  #guest = "";

  /** @param {string} firstQuery Which game to open, such as `deal=CODE`. */
  constructor(firstQuery) {
    this.link = new Link(() => {
      const query = new URLSearchParams(this.#stored ? { game: this.#stored.id } : firstQuery);
      if (this.#guest) query.set("guest", this.#guest);
      return socketAddress(query);
    });
    this.link.greeted.listen((greeting) => this.#resume(greeting));
    this.link.pushed.listen((message) => message.type === "state" && this.#overtake(message.game));
  }

  get settled() {
    return this.#queue.length === 0;
  }

  /** The waiting commands that are worth sending after a reload. @returns {Unsent | null} */
  get unsent() {
    // `new` names no version, so it might apply twice.
    const end = this.#queue.findIndex((command) => command.do === "new");
    const commands = this.#queue.slice(0, end < 0 ? undefined : end).filter((command) => command.do !== "hint");
    return this.#stored && commands.length ? { before: this.#stored, commands } : null;
  }

  /** Sends what an earlier page left, unless the game has since gone another way. @param {Unsent} unsent */
  takeUp({ before, commands }) {
    const game = this.#stored;
    const [first, ...rest] = commands;
    if (game?.version === before.version) this.ask(...commands);
    else if (game && first && this.#follows(game, before, first)) this.ask(...rest);
  }

  /** Whether an answer about that game still holds. @param {Game} game */
  isAt({ id, version }) {
    return this.settled && this.game?.id === id && this.game.version === version;
  }

  /** @param {Command[]} commands Those of one gesture. */
  ask(...commands) {
    if (!this.#stored) return;
    const idle = this.settled;
    for (const command of commands.slice(0, -1)) this.#midway.add(command);
    this.#queue.push(...commands);
    if (idle) this.#sendFirst();
    this.#publish();
  }

  /** Fetches a game that has changed elsewhere. @param {string} [id] By default the last played. */
  sync(id) {
    this.link.send({ do: "sync", game: id }, (reply) => {
      if (reply.type === "state") this.#overtake(reply.game);
      // The player may have been deleted or merged, and only a new socket reads the new cookie.
      else if (isOutage(reply) || (reply.type === "error" && reply.code === "not_found")) this.link.reconnect();
    });
  }

  /** @param {StateReply} greeting */
  #resume({ game, guest }) {
    this.#guest = guest ?? this.#guest;
    const [first] = this.#queue;
    if (first && first.do !== "new" && game.id === this.#stored?.id) {
      // It names its version, so it applies once however many times it is sent.
      this.#sendFirst();
      return;
    }
    this.#queue = [];
    const unchanged = game.id === this.#stored?.id;
    this.#accept(game);
    if (first?.do === "new" && unchanged) this.refused.emit({ message: strings.newGameLost });
  }

  #sendFirst() {
    const [command] = this.#queue;
    const stored = this.#stored;
    if (!command || !stored) return;
    const about = command.do === "new" ? {} : { game: stored.id, version: stored.version };
    this.link.send({ ...command, ...about }, (reply) => this.#answer(command, stored, reply));
  }

  /** @param {Command} command @param {Game} before @param {Reply} reply */
  #answer(command, before, reply) {
    // Reconnecting keeps the moves that wait, and tries them again until the store is back.
    if (isOutage(reply) && command.do !== "new") return this.link.reconnect();
    // A resent command is stale if only its reply was lost. The gestures behind it are then good.
    if (reply.type === "error" && !(reply.code === "stale" && this.#follows(reply.game, before, command))) {
      this.#fail(reply);
      return;
    }
    this.#queue.shift();
    // Listeners may ask for more, and a command that finds the queue empty is sent at once.
    const waiting = !this.settled;
    if ("game" in reply && reply.game) {
      if (command.do === "move") this.#seen.length = reply.game.ply;
      this.#accept(reply.game, command);
    } else {
      this.#publish();
    }
    if (reply.type === "hint" && this.settled) this.hinted.emit(reply);
    if (waiting) this.#sendFirst();
  }

  /**
   * Whether `game` is what `command` makes of `before`.
   * @param {Game | undefined} game @param {Game} before @param {Command} command
   */
  #follows(game, before, command) {
    if (game?.id !== before.id || game.version !== before.version + 1) return false;
    const { game: expected, certain } = forecast(before, [command], this.#seen);
    const outline = (/** @type {Game} */ { ply, ids, status }) =>
      JSON.stringify([ply, status === "paused", certain && ids]);
    return outline(game) === outline(expected);
  }

  /** The gestures behind a failed one were made on a table that never was. @param {ErrorReply} error */
  #fail({ code, game, message, reason }) {
    this.#queue = [];
    if (game) this.#accept(game);
    else this.#publish();
    if (code === "not_found") this.sync(this.#stored?.id);
    this.refused.emit({ message, reason });
  }

  /** With a command in flight, its own reply will bring the news. @param {Game} game */
  #overtake(game) {
    const stored = this.#stored;
    if (this.settled && (game.id !== stored?.id || game.version >= stored.version)) this.#accept(game);
  }

  /** @param {Game} game @param {Command} [command] This tab's command that led to it. */
  #accept(game, command) {
    const own = command !== undefined;
    const before = this.#stored;
    if (!before && !this.awaited(game)) return;
    if (game.id !== before?.id || (!own && game.version !== before.version)) this.#seen = [];
    this.#seen[game.ply] = this.#stored = game;
    this.lastDone = command;
    this.#publish();
    this.confirmed.emit({ game, before, own, command, midway: own && this.#midway.has(command) });
  }

  #publish() {
    if (!this.#stored) return;
    ({ game: this.game, certain: this.certain } = forecast(this.#stored, this.#queue, this.#seen));
    this.changed.emit(this.game);
  }
}
