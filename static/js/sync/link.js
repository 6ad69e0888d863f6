// The socket: pairs replies with commands, notices when it has died, and reconnects.

import { LANGUAGE } from "../language.js";
import { Signal } from "../signal.js";

// On poor Wi-Fi a socket can stay "open" for minutes with nothing getting through.
export const REPLY_TIMEOUT_MS = 7000;
const GREETING_TIMEOUT_MS = 12000;
const PROBE_TIMEOUT_MS = 5000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;
// A little under the server's limit, which long chains of moves on a fast link could reach.
const COMMAND_GAP_MS = 36;
const BURST = 80;
// So many sockets in a row must come without a cookie before a newcomer is taken to refuse them.
const COOKIELESS_TRIES = 3;

/** @param {URLSearchParams | string} query */
export const socketAddress = (query) =>
  `${location.origin.replace("http", "ws")}/ws/game/?${query}&language=${LANGUAGE}`;

/** A store is down, as against a bank that is empty. @param {Reply} reply */
export const isOutage = (reply) =>
  reply.type === "error" && reply.code === "unavailable" && !reply.reason;

export class Link {
  /** The first state on each new socket. @type {Signal<StateReply>} */
  greeted = new Signal();
  /** Later messages that answer no command. @type {Signal<Reply>} */
  pushed = new Signal();
  /** The replies that were awaited will not come. @type {Signal} */
  lost = new Signal();
  /** The server has refused to greet. @type {Signal<ErrorReply>} */
  turnedAway = new Signal();
  /** The server's, as it said over HTTP before a socket was last opened again. */
  release = "";
  online = false;
  /**
   * The server can be reached, but has said that it cannot serve. A greeting does not end this,
   * since a store may give games out and yet take no moves.
   */
  troubled = false;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {answer: (reply: Reply) => void, deadline: number}>} */
  #awaited = new Map();
  #lastId = 0;
  #due = -Infinity;
  #failures = 0;
  #reached = false;
  #tried;
  #probing = false;
  #closed = false;
  #timer = 0;
  #cookieless = 0;
  #hadCookie = false;
  #address;
  #hasPlayer;

  /**
   * @param {() => string} address Asked anew for each attempt.
   * @param {object} page
   * @param {boolean} [page.tried] The page itself has already failed to reach the server.
   * @param {() => boolean} [page.hasPlayer] The browser holds a player's games.
   */
  constructor(address, { tried = false, hasPlayer = () => false } = {}) {
    this.#tried = tried;
    this.#hasPlayer = hasPlayer;
    this.#address = address;
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.connect());
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
  }

  connect() {
    if (this.#socket || this.#probing || this.#closed) return;
    clearTimeout(this.#timer);
    if (this.#tried) this.#probe();
    else this.#open();
  }

  /** For good. */
  close() {
    this.#closed = true;
    this.#drop();
  }

  /** Firefox delays a socket by up to a minute after failed ones. The answer also renews the cookie. */
  async #probe() {
    this.#probing = true;
    const request = new AbortController();
    const deadline = setTimeout(() => request.abort(), PROBE_TIMEOUT_MS);
    const answer = await fetch("/yhteys/", { signal: request.signal, cache: "no-store" })
      .then((response) => response.json())
      .catch(() => null);
    clearTimeout(deadline);
    this.#probing = false;
    if (this.#closed) return;
    if (!answer) {
      this.troubled = false;
      return this.#retry();
    }
    this.release = answer.release;
    this.#open();
  }

  #open() {
    this.#tried = true;
    this.#timer = setTimeout(() => this.#drop(), GREETING_TIMEOUT_MS);
    this.#reached = false;
    this.#socket = new WebSocket(this.#address());
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#drop();
  }

  reconnect() {
    this.#drop();
  }

  /**
   * Does nothing while offline, and never answers if the link is lost first.
   * @param {object} command @param {(reply: Reply) => void} answer
   * @param {number} timeout Longer for a command that makes the server think.
   */
  send(command, answer, timeout = REPLY_TIMEOUT_MS) {
    if (!this.online) return;
    const id = ++this.#lastId;
    this.#awaited.set(id, { answer, deadline: setTimeout(() => this.#drop(), timeout) });
    const socket = this.#socket;
    const write = () => socket?.send(JSON.stringify({ id, ...command }));
    const now = performance.now();
    this.#due = Math.max(this.#due, now - BURST * COMMAND_GAP_MS) + COMMAND_GAP_MS;
    if (this.#due > now) setTimeout(write, this.#due - now);
    else write();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const awaited = this.#awaited.get(reply.id ?? 0);
    this.#reached = true;
    if (awaited) this.troubled = isOutage(reply);
    else if (!this.online && reply.type === "error") this.troubled = true;
    else if (!this.online && this.#lacksCookie(reply)) return this.#drop();
    if (!this.troubled) this.#failures = 0;

    if (awaited) {
      this.#awaited.delete(reply.id ?? 0);
      clearTimeout(awaited.deadline);
      awaited.answer(reply);
    } else if (this.online) {
      this.pushed.emit(reply);
    } else if (reply.type === "state") {
      clearTimeout(this.#timer);
      this.online = true;
      this.greeted.emit(reply);
    } else if (reply.type === "error") {
      this.turnedAway.emit(reply);
    }
  }

  /** iOS sometimes leaves out a cookie that it holds, and the greeting is then a stranger's. @param {Reply} greeting */
  #lacksCookie(greeting) {
    const missing = greeting.type === "state" && greeting.saved === false;
    this.#hadCookie ||= !missing;
    if (!missing || !navigator.cookieEnabled || this.#cookieless >= COOKIELESS_TRIES) return false;
    return this.#hadCookie || this.#hasPlayer() || ++this.#cookieless < COOKIELESS_TRIES;
  }

  #drop() {
    if (!this.#socket) return;
    // Closing a dead socket can itself take a minute, so nothing waits for it.
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.online = false;
    this.troubled &&= this.#reached;
    for (const { deadline } of this.#awaited.values()) clearTimeout(deadline);
    this.#awaited.clear();
    if (!this.#closed) this.#retry();
  }

  #retry() {
    // The jitter keeps a restarted server from getting every player back in the same instant.
    const delay = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), delay * (0.5 + Math.random() / 2));
    this.lost.emit();
  }
}
