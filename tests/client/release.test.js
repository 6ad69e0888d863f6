import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { takeReleaseWhenQuiet } from "../../static/js/page/release.js";
import { Signal } from "../../static/js/signal.js";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
let now, timers;

beforeEach(() => {
  now = 1e12;
  const items = new Map();
  const value = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  };
  Object.defineProperty(globalThis, "sessionStorage", { value, configurable: true });
  mock.method(Date, "now", () => now);
  mock.method(globalThis, "setInterval", (run) => (timers.add(run), run));
  mock.method(globalThis, "clearInterval", (run) => timers.delete(run));
});
afterEach(() => mock.restoreAll());

function wait(ms) {
  for (const end = now + ms; now < end;) {
    now += SECOND;
    for (const run of [...timers]) run();
  }
}

/** Loads a page in the same tab, and connects it to a server of the release `server`. */
function open({
  release = "old",
  server = "new",
  shell = false,
  path = "/",
  plies = 0,
  query = "",
} = {}) {
  timers = new Set();
  const link = { online: Boolean(server), greeted: new Signal(), release: server };
  const page = {
    reloads: 0,
    showing: null,
    session: { link, query, settled: true, game: { plies } },
  };
  globalThis.location = { pathname: path, reload: () => page.reloads++ };
  globalThis.document = Object.assign(new EventTarget(), {
    hidden: false,
    documentElement: { dataset: { release } },
    querySelector: (selector) =>
      (selector.includes("data-shell") ? shell : selector.includes(page.showing)) ? {} : null,
  });
  takeReleaseWhenQuiet(page.session);
  return page;
}

function reloadsWithin(ms, page) {
  wait(ms);
  return page.reloads;
}

test("a page of the server's release stays, and so does the shell at the front page", () => {
  assert.equal(reloadsWithin(10 * MINUTE, open({ release: "new" })), 0);
  assert.equal(reloadsWithin(10 * MINUTE, open({ release: "new", shell: true })), 0);
});

test("a game without moves takes the new release at once, and only once", () => {
  const page = open();
  assert.equal(reloadsWithin(SECOND, page), 1);
  assert.equal(reloadsWithin(10 * MINUTE, page), 1);
});

test("a game with moves waits until the player has been idle for two minutes", () => {
  const page = open({ plies: 5 });
  wait(90 * SECOND);
  globalThis.document.dispatchEvent(new Event("keydown"));
  assert.equal(reloadsWithin(119 * SECOND, page), 0);
  assert.equal(reloadsWithin(SECOND, page), 1);
});

test("a hidden tab need not wait", () => {
  const page = open({ plies: 5 });
  globalThis.document.hidden = true;
  assert.equal(reloadsWithin(SECOND, page), 1);
});

const OBSTACLES = {
  "the link is down": (page, holds) => (page.session.link.online = !holds),
  "moves are unsent": (page, holds) => (page.session.settled = !holds),
  "a dialog is open": (page, holds) => (page.showing = holds ? "dialog[open]" : null),
  "a card is dragged": (page, holds) => (page.showing = holds ? ".held" : null),
  "a card is chosen": (page, holds) => (page.showing = holds ? ".chosen" : null),
};
for (const [name, set] of Object.entries(OBSTACLES)) {
  test(`nothing happens while ${name}`, () => {
    const page = open();
    set(page, true);
    assert.equal(reloadsWithin(10 * MINUTE, page), 0);
    set(page, false);
    assert.equal(reloadsWithin(SECOND, page), 1);
  });
}

test("a rollback calls the reload off", () => {
  const page = open({ plies: 5 });
  page.session.link.release = "old";
  assert.equal(reloadsWithin(10 * MINUTE, page), 0);
});

test("the shell gives way to the real page when the server is back, after each outage", () => {
  for (let outage = 0; outage < 2; outage++) {
    const page = open({ shell: true, path: "/jako/ABC/", server: null });
    assert.equal(reloadsWithin(10 * MINUTE, page), 0);
    page.session.link.online = true;
    page.session.link.greeted.emit({});
    assert.equal(reloadsWithin(SECOND, page), 1);
    open({ path: "/jako/ABC/", server: "old" });
  }
});

test("a contest's shell gives way in mid-game, as soon as its page answers in time", async () => {
  const answers = [
    { status: 502, ms: 0 },
    { status: 200, ms: 3 * SECOND },
    { status: 200, ms: 0 },
  ];
  mock.method(globalThis, "fetch", async () => ((now += answers[0].ms), answers.shift()));
  const page = open({
    shell: true,
    path: "/kisa/ABC/",
    query: "race=ABC",
    server: "old",
    plies: 5,
  });
  for (let second = 0; second < 40; second++) {
    assert.equal(page.reloads, answers.length === 0 ? 1 : 0);
    await setImmediate(wait(SECOND));
  }
  assert.equal(page.reloads, 1);
});

test("a reload that brought the same page back is not tried again", () => {
  for (const same of [{}, { shell: true, path: "/jako/ABC/", server: "old" }]) {
    assert.equal(reloadsWithin(SECOND, open(same)), 1);
    assert.equal(reloadsWithin(60 * MINUTE, open(same)), 0);
    assert.equal(reloadsWithin(60 * MINUTE, open(same)), 0);
  }
});

test("replicas that disagree cause at most one reload in five minutes", () => {
  assert.equal(reloadsWithin(SECOND, open()), 1);
  const page = open({ release: "new", server: "old" });
  assert.equal(reloadsWithin(299 * SECOND, page), 0);
  assert.equal(reloadsWithin(SECOND, page), 1);
});

test("with storage blocked the page is never reloaded", () => {
  Object.defineProperty(globalThis, "sessionStorage", { get: () => assert.fail("blocked") });
  assert.equal(reloadsWithin(10 * MINUTE, open()), 0);
});
