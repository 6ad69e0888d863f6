// Browsers without a page: real sessions on real sockets to the real site. A test carries each
// message itself, so it decides what is lost and in which order the rest arrives.

import { randomBytes } from "node:crypto";
import { on, once } from "node:events";
import { connect } from "node:net";
import { after } from "node:test";
import { WebSocket } from "ws";

import { Dealer } from "../../static/js/sync/dealer.js";
import { Session } from "../../static/js/sync/session.js";
import { Signal } from "../../static/js/signal.js";
import { started } from "./python.js";
import "./text.js";

const server = started("tests.client.site");
export const site = JSON.parse((await once(server.stdout, "data"))[0]);
const sockets = new Set();
globalThis.location = { origin: site.url };
after(() => {
  for (const socket of sockets) socket.terminate();
  server.stdin.end();
});

/** Runs a line of Python in the site's shell. */
export async function shell(line) {
  server.stdin.write(`${line}\n`);
  await once(server.stdout, "data");
}

/** Redis forgets all that has not been checkpointed, and this site has no worker to do that. */
export async function emptyRedis() {
  const link = connect(site.redis, "127.0.0.1");
  link.write("FLUSHALL\r\n");
  await once(link, "data");
  link.destroy();
}

class CarriedLink {
  greeted = new Signal();
  pushed = new Signal();
  lost = new Signal();
  turnedAway = new Signal();
  online = false;
  waiting = [];
  carried = [];

  constructor(address, device) {
    Object.assign(this, { address, device });
  }

  connect() {}

  close() {
    this.closed = true;
    this.reconnect();
  }

  reconnect() {
    this.socket?.terminate();
    Object.assign(this, { socket: null, online: false, waiting: [] });
    this.lost.emit();
  }

  send(command, answer) {
    if (this.online) this.waiting.push({ command, answer });
  }

  async open() {
    if (this.online || this.closed) return;
    this.socket = new WebSocket(this.address(), {
      origin: site.url,
      headers: { cookie: this.device.cookie },
    });
    sockets.add(this.socket);
    this.messages = on(this.socket, "message");
    const greeting = await this.#next();
    if (greeting.type === "error") return this.turnedAway.emit(greeting);
    this.online = true;
    this.greeted.emit(greeting);
  }

  /** The first command that waits gets its answer, unless the reply is lost with the link. */
  async carry({ loseReply = false } = {}) {
    const { command, answer } = this.waiting.shift();
    this.carried.push(command.do);
    this.socket.send(JSON.stringify({ id: 1, ...command }));
    const reply = await this.#next();
    if (loseReply) this.reconnect();
    else answer(reply);
    return reply;
  }

  async #next() {
    return JSON.parse((await this.messages.next()).value[0]);
  }
}

export class Device {
  stored = new Map();
  /** How many characters its storage takes. */
  quota = Infinity;
  tabs = [];

  constructor({
    cookie = `spider_player=1.${randomBytes(32).toString("base64url")}`,
    blocked = false,
  } = {}) {
    Object.assign(this, { cookie, blocked });
  }

  /** Whether it fitted. */
  write(name, text) {
    const size = [...new Map([...this.stored, [name, text]]).values()].join("").length;
    if (this.blocked || size > this.quota) return false;
    this.stored.set(name, text);
    return true;
  }

  /** Another device of the same player. */
  twin() {
    return new Device({ cookie: this.cookie });
  }

  /** A tab that has not reached the server yet. */
  openOffline(query = "kind=casual") {
    const tab = new Tab(this, query);
    this.tabs.push(tab);
    tab.session.start();
    tab.link.reconnect();
    return tab;
  }

  async open(query) {
    return this.openOffline(query).settle();
  }

  async fetch(path, options = {}) {
    const secret = "a".repeat(32);
    const headers = { cookie: `${this.cookie}; csrftoken=${secret}`, "X-CSRFToken": secret };
    return fetch(site.url + path, { ...options, headers, redirect: "manual" });
  }

  /** What the server has stored. */
  async games() {
    return (await (await this.fetch("/omat-tiedot/lataa/")).json()).games;
  }
}

class Tab {
  said = [];
  /** The names that other tabs have written, and this one has yet to hear of. */
  news = [];
  watchers = [];

  constructor(device, query) {
    const tell = (name) => device.tabs.forEach((tab) => tab === this || tab.news.push(name));
    this.device = device;
    this.store = {
      read: (name) => device.stored.get(name) ?? null,
      write: (name, text) => device.write(name, text) && (tell(name), true),
      remove: (name) => device.stored.delete(name) && tell(name),
      names: () => [...device.stored.keys()],
      watch: (changed) => this.watchers.push(changed),
    };
    this.session = new Session(query, this.store, (address) => new CarriedLink(address, device));
    this.link = this.session.link;
    this.dealer = new Dealer(this.session, this.store);
    this.session.refused.listen(({ reason, message }) => this.said.push(reason ?? message));
  }

  get game() {
    return this.session.game;
  }

  play(...words) {
    for (const word of words)
      this.session.ask(
        word === "d" || word.includes(">") ? { do: "move", move: word } : { do: word },
      );
  }

  hear() {
    for (const name of this.news.splice(0)) this.watchers.forEach((changed) => changed(name));
  }

  close() {
    this.link.close();
    this.device.tabs = this.device.tabs.filter((tab) => tab !== this);
  }

  /** Carries everything, over as many sockets as it takes. */
  async settle() {
    for (let turn = 0; turn < 500; turn++) {
      this.hear();
      await this.link.open();
      this.session.outbox.send();
      if (this.link.waiting.length > 0) await this.link.carry();
      else if (this.link.online || this.link.closed) return this;
    }
    throw new Error("the tab never settles");
  }
}
