import assert from "node:assert/strict";
import { test } from "node:test";

import { takeUpReleasedQueue } from "../../static/js/sync/released-queue.js";
import { KeptOptions } from "../../static/js/options.js";
import { simpleHint } from "../../static/js/rules/advice.js";
import { apply } from "../../static/js/rules/engine.js";
import { awaitsFaces } from "../../static/js/rules/position.js";
import { Device, emptyRedis, shell, site } from "./devices.js";

const EASY = { suits: 1, difficulty: "easy" };
const routeOf = ({ game }) => site.routes[game.deal].split(" ");
const lines = async (device) => (await device.games()).map(({ moves }) => moves).sort();

async function offline(query, device = new Device()) {
  const tab = await device.open(query);
  tab.link.reconnect();
  return [device, tab];
}

test("several games, a win and a reload offline are all stored once", async () => {
  const [device, first] = await offline();
  first.play("d", "undo", "restart");
  first.dealer.deal(EASY);
  const route = routeOf(first);
  first.play(...route.slice(0, 20));
  first.close();
  const tab = device.openOffline();
  tab.play(...route.slice(20));
  assert.equal(tab.game.status, "won");
  tab.dealer.deal(EASY);
  tab.play("d", "pause");
  await tab.settle();
  const stored = (await device.games()).map(({ status, moves }) => [status, moves]).sort();
  assert.deepEqual(stored, [
    ["given_up", "d"],
    ["paused", "d"],
    ["won", route.join(" ")],
  ]);
  assert.deepEqual([tab.session.settled, tab.said], [true, []]);
});

test("offline, a page of other suits deals a spare and leaves the game in progress", async () => {
  const device = new Device();
  const front = await device.open("suits=4");
  front.play("d");
  await front.settle();
  const own = front.game.id;
  front.close();
  const other = device.openOffline("suits=1");
  assert.deepEqual([other.game.suits, other.said], [1, []]);
  assert.equal(device.openOffline("suits=1").game.id, other.game.id);
  assert.equal(device.openOffline().game.id, own);
  await other.settle();
  assert.equal((await device.twin().open()).game.id, own);
  other.play("d");
  assert.equal(device.openOffline("suits=4").game.id, own);
  // The bank has no spare with two suits.
  assert.match(device.openOffline("suits=2").said.join(), /^Laitteelle haetut jaot/);
  await other.settle();
  assert.deepEqual(
    (await device.games()).map(({ status }) => status),
    ["playing", "playing"],
  );
});

test("five spares of the last kind are dealt, and then it says so", async () => {
  const [, tab] = await offline();
  const deals = new Set([tab.game.deal]);
  for (let game = 0; game < 6; game++) {
    tab.dealer.deal(EASY);
    deals.add(tab.game.deal);
  }
  assert.equal(deals.size, 6);
  assert.match(tab.said.join(), /^Laitteelle haetut jaot/);
});

test("a tab sends what a closed one left, and open tabs play one game", async () => {
  const [device, a] = await offline();
  const b = device.openOffline();
  a.play("d");
  b.hear();
  assert.equal(b.game.ply, 1);
  b.play("d");
  a.play("d");
  a.close();
  await b.settle();
  assert.deepEqual(await lines(device), ["d d d"]);
});

test("moves outlive a Redis that has lost the ones before them", async () => {
  const device = new Device();
  const tab = await device.open();
  tab.play("d", "d");
  await tab.settle();
  tab.link.reconnect();
  tab.play("d");
  await emptyRedis();
  await tab.settle();
  assert.deepEqual([await lines(device), tab.said], [["d d d"], []]);
});

test("a line that has parted from the server's becomes one second game, whatever replies are lost", async () => {
  const [device, tab] = await offline();
  const [move] = routeOf(tab);
  const elsewhere = await device.twin().open();
  elsewhere.play(move);
  await elsewhere.settle();
  tab.play("d");
  await tab.link.open();
  while (
    (await tab.link.carry({ loseReply: "base" in tab.link.waiting[0].command })).type !==
    "caught_up"
  );
  tab.play("d");
  await tab.settle();
  assert.deepEqual([await lines(device), tab.said, tab.game.ply], [[move, "d d"], ["parted"], 2]);
});

test("a lost reply makes no second game, though the game has since gone another way", async () => {
  const device = new Device();
  const tab = await device.open();
  tab.play("d");
  await tab.link.carry({ loseReply: true });
  const elsewhere = await device.twin().open();
  elsewhere.play("undo", routeOf(tab)[0]);
  await elsewhere.settle();
  await tab.settle();
  assert.deepEqual([await lines(device), tab.game.moves], [[routeOf(tab)[0]], [routeOf(tab)[0]]]);
});

test("a daily goes on as far as the faces seen allow, also after a reload", async () => {
  const device = new Device();
  const first = await device.open("daily=1");
  assert.equal(first.game.cards.replaceAll("??", "").length, 20);
  first.play("d");
  assert.ok(awaitsFaces(first.game));
  await first.settle();
  const dealt = first.game.columns;
  first.close();

  const tab = device.openOffline("daily=1");
  tab.play("undo");
  assert.deepEqual([tab.game.stock, tab.game.score], [50, 500]);
  tab.play("redo");
  assert.deepEqual(tab.game.columns, dealt);
  tab.play("d", "d");
  assert.ok(awaitsFaces(tab.game));
  await emptyRedis();
  await tab.settle();
  assert.deepEqual([awaitsFaces(tab.game), tab.game.ply, tab.said], [false, 3, []]);
  assert.equal(tab.game.cards.replaceAll("??", "").length, 80);
});

test("a daily that went another way elsewhere is shown as it is, and the other line is kept", async () => {
  const [device, tab] = await offline("daily=1");
  const elsewhere = await device.twin().open("daily=1");
  elsewhere.play(simpleHint(elsewhere.game));
  await elsewhere.settle();
  tab.play("d");
  await tab.settle();
  assert.deepEqual([tab.game.moves, tab.said], [elsewhere.game.moves, ["kept"]]);
  await shell(`assert KeptBatch.objects.get(deal="${tab.game.deal}").commands == "d"`);
});

test("without storage, play goes on and is stored", async () => {
  const [device, tab] = await offline("", new Device({ blocked: true }));
  tab.play("d");
  tab.dealer.deal(EASY);
  tab.play("d", "d");
  await tab.settle();
  assert.deepEqual([await lines(device), device.stored.size], [["d", "d d"], 0]);
});

test("with storage full, older games and spares make room for moves", async () => {
  const device = new Device();
  const first = await device.open("suits=4");
  first.close();
  const [, tab] = await offline("suits=1", device);
  device.quota = [...device.stored.values()].join("").length;
  tab.play("d", "d", "d");
  assert.equal(tab.session.copies.atRisk, false);
  tab.close();
  assert.equal(device.openOffline().game.ply, 3);
});

test("a move that storage cannot take is known to be at risk until the server has it", async () => {
  const [device, tab] = await offline();
  device.quota = 0;
  tab.play("d", "d");
  assert.deepEqual([tab.game.ply, tab.session.copies.atRisk], [2, true]);
  await tab.settle();
  assert.deepEqual([await lines(device), tab.session.copies.atRisk], [["d d"], false]);
});

for (const junk of [
  "{}",
  "[]",
  "7",
  '"a"',
  "[null]",
  '[{"deal":1}]',
  '{"outbox":[],"game":{},"commands":[1]}',
]) {
  test(`the table plays with ${junk} in place of all that was stored`, async () => {
    const device = new Device();
    const first = await device.open();
    first.close();
    const others = ["options.1", "epoch.1", "resigning.1", "conflict.1", "game.1.other"];
    for (const name of [...device.stored.keys(), ...others, `unsent.1.${first.game.id}`])
      device.stored.set(name, junk);
    const tab = device.openOffline();
    takeUpReleasedQueue(tab.session, tab.store);
    new KeptOptions(tab.store, tab.link);
    await tab.settle();
    tab.play("d");
    tab.link.reconnect();
    tab.dealer.deal(EASY);
    await tab.settle();
    assert.deepEqual([await lines(device), tab.said], [["", "d"], []]);
  });
}

test("setting the clock back does not change which game was played last", async ({ mock }) => {
  const [device, tab] = await offline("suits=4");
  tab.play("d");
  tab.close();
  const now = Date.now();
  mock.method(Date, "now", () => now - 3600000);
  const later = device.openOffline("suits=1");
  later.play("d", "d");
  assert.equal(device.openOffline().game.id, later.game.id);
  await later.settle();
  assert.equal((await device.twin().open()).game.id, later.game.id);
});

test("offline, the link of a deal opens it if the device has it as a spare or a won game", async () => {
  const [device, front] = await offline();
  front.play(...routeOf(front));
  const [spare] = JSON.parse(device.stored.get("spares.1"));
  for (const deal of [spare.deal, front.game.deal]) {
    const { game } = device.openOffline(`deal=${deal.toLowerCase()}`);
    assert.deepEqual([game.deal, game.ply], [deal, 0]);
  }
  assert.equal(device.openOffline("deal=22222222").game, null);
  assert.equal(device.openOffline().game.id, front.game.id);
});

for (const query of ["kind=casual", "daily=1"]) {
  test(`confirmed moves that the server has lost are sent again: ${query}`, async () => {
    const device = new Device();
    const first = await device.open(query);
    first.play("d", "d");
    await first.settle();
    first.close();
    await emptyRedis();
    const tab = await device.open(query);
    const elsewhere = await device.twin().open(query);
    assert.deepEqual([elsewhere.game.ply, tab.game.ply, tab.said], [2, 2, []]);
  });
}

test("a game opens with the greeting, and a new one with one command", async () => {
  const device = new Device();
  const tab = device.openOffline();
  await tab.link.open();
  const first = tab.game.id;
  await tab.settle();
  tab.link.carried.length = 0;
  tab.dealer.deal({ suits: 2, difficulty: "random" });
  await tab.link.carry();
  assert.deepEqual([tab.game.suits, tab.link.carried], [2, ["new"]]);
  assert.notEqual((await device.games()).find(({ id }) => id === first)?.status, "playing");
});

for (const first of ["win", "giving up"]) {
  test(`a win offline and Uusi peli on a stale copy are one win, the ${first} arriving first`, async () => {
    const device = new Device();
    const phone = await device.open();
    const [opening, ...rest] = routeOf(phone);
    phone.play(opening);
    await phone.settle();
    const [, desktop] = await offline("kind=casual", device.twin());
    phone.link.reconnect();
    phone.play(...rest);
    desktop.dealer.deal(EASY);
    for (const tab of first === "win" ? [phone, desktop] : [desktop, phone]) await tab.settle();
    const played = (await device.games()).filter(({ moves }) => moves);
    assert.deepEqual(
      [played.map(({ status }) => status), phone.said, desktop.said],
      [["won"], [], []],
    );
  });
}

test("the clock takes up the time that another device has counted", async () => {
  const device = new Device();
  const phone = await device.open();
  phone.play("d");
  await phone.settle();
  const desktop = await device.twin().open();
  phone.link.send(
    {
      do: "catch_up",
      game: phone.game.id,
      version: phone.game.version,
      batch: "a",
      commands: "",
      ms: 9000,
    },
    () => {},
  );
  await phone.settle();
  desktop.play("d");
  await desktop.settle();
  assert.ok(desktop.game.clock.ms >= 9000, `${desktop.game.clock.ms} ms`);
});

test("online, a spare that has been retired is not dealt", async () => {
  const device = new Device();
  const tab = await device.open();
  const [{ deal }] = JSON.parse(device.stored.get("spares.1"));
  await shell(`Deal.objects.filter(code="${deal}").update(shelf="retired")`);
  const first = tab.game.deal;
  tab.dealer.deal(EASY);
  await tab.settle();
  assert.ok(![first, deal].includes(tab.game.deal));
  assert.ok(!device.stored.get("spares.1").includes(deal));
});

test("a practice game restarts where it began, and leaves the front page alone", async () => {
  const device = new Device();
  const tab = await device.open();
  tab.play("d", "d");
  await tab.settle();
  const { id, version } = tab.game;
  tab.link.send({ do: "branch", game: id, version, ply: 1 }, (reply) => tab.session.take(reply));
  await tab.settle();
  tab.play("d", "d", "restart");
  assert.deepEqual([tab.game.ply, tab.game.origin], [1, `/peli/${id}/`]);
  assert.equal(device.openOffline().game.id, id);
  await tab.settle();
  assert.equal((await device.twin().open(`game=${tab.game.id}`)).game.ply, 1);
});

for (const cookie of ["the same", "a new"]) {
  test(`data deleted elsewhere is not brought back under ${cookie} cookie`, async () => {
    const [device, tab] = await offline();
    tab.play("d");
    tab.dealer.deal(EASY);
    await device.twin().fetch("/omat-tiedot/poista/", { method: "POST" });
    if (cookie === "a new") device.cookie = new Device().cookie;
    await tab.settle();
    assert.deepEqual([tab.link.closed, device.stored.size], [true, 0]);
    if (cookie === "a new") assert.deepEqual(await lines(device), [""]);
    else assert.equal((await device.fetch("/omat-tiedot/lataa/")).status, 302);
  });
}

for (const query of ["kind=casual", "daily=1"]) {
  test(`a transfer loses no unsent game: ${query}`, async () => {
    const [device, tab] = await offline(query);
    tab.play("d");
    const other = new Device();
    await other.open();
    const offer = await (await other.fetch("/omat-tiedot/siirtokoodi/", { method: "POST" })).text();
    const [koodi] = offer.match(/\b[2-9A-Z]{4}([- ][2-9A-Z]{4})+\b/);
    assert.equal(
      (await device.fetch("/siirto/", { method: "POST", body: new URLSearchParams({ koodi }) }))
        .status,
      302,
    );
    device.cookie = other.cookie;
    await tab.settle();
    assert.equal((await other.games()).filter(({ ply }) => ply === 1).length, 1);
    assert.deepEqual([tab.game.ply, tab.said], [1, []]);
  });
}

test("a game of 5,000 plies and 5,000 other commands is stored in a few batches", async () => {
  const [device, tab] = await offline();
  tab.dealer.deal(EASY);
  const route = routeOf(tab);
  const undoes = (move) => `${move[2]}>${move[0]}${move.slice(3)}`;
  let turn = 0;
  for (; route[turn] === "d" || !apply(apply(tab.game, route[turn]), undoes(route[turn])); turn++)
    tab.play(route[turn]);
  const { copies, copy } = tab.session;
  const outbox = [
    ...copy.outbox,
    ...Array.from({ length: 5000 - turn }, (_, ply) =>
      ply % 2 ? undoes(route[turn]) : route[turn],
    ),
  ];
  const commands = [...outbox, ...Array(2500).fill(["pause", "resume"]).flat()];
  copies.put({ ...copy, outbox: commands, game: commands.reduce(apply, copy.base) });
  await tab.settle();
  assert.ok((await lines(device)).includes(outbox.join(" ")));
  assert.deepEqual([tab.game.ply, tab.session.settled, tab.said], [5000, true, []]);
});

test("the released client's queue is played, also on a game that Redis has restored", async () => {
  const [device, old] = await offline();
  const commands = [
    { do: "move", move: "d" },
    { do: "move", move: "d" },
  ];
  old.close();
  device.stored = new Map([
    [`unsent.1.${old.game.id}`, JSON.stringify({ before: { ...old.game, version: 7 }, commands })],
  ]);
  const tab = device.openOffline();
  takeUpReleasedQueue(tab.session, tab.store);
  await tab.settle();
  assert.deepEqual(await lines(device), ["d d"]);
});

test("options from two tabs add up, and come back to a browser that has forgotten them", async () => {
  const device = new Device();
  const [a, b] = [await device.open(), await device.open()];
  const [first, second] = [a, b].map((tab) => new KeptOptions(tab.store, tab.link));
  first.choose({ cardSize: "large", theme: "dark" });
  second.choose({ sound: true });
  await b.settle();
  const later = device.twin().openOffline();
  const restored = new KeptOptions(later.store, later.link);
  await later.settle();
  const { cardSize, theme, sound } = restored.chosen;
  assert.deepEqual([cardSize, theme, sound], ["large", "dark", true]);
});

/** A linear congruential generator: the same numbers for a seed on every machine. */
function dice(seed) {
  return (sides) =>
    Math.floor(((seed = (seed * 1664525 + 1013904223) % 2 ** 32) / 2 ** 32) * sides);
}

for (let seed = 1; seed <= 12; seed++) {
  test(`under lost replies, reloads and two tabs nothing is lost or doubled: seed ${seed}`, async () => {
    const roll = dice(seed * 7919);
    const query = seed % 4 ? "kind=casual" : "daily=1";
    const device = new Device();
    const tabs = [await device.open(query), await device.open(query)];
    // What the player has done to each game, kept apart from all that is tested.
    const tallies = new Map([[tabs[0].game.id, { moves: [], ply: 0, undos: 0, hints: 0 }]]);

    function gesture(tab) {
      tab.hear();
      const tally = tallies.get(tab.game.id);
      const word = [simpleHint(tab.game), simpleHint(tab.game), "undo", "redo", "hint"][roll(5)];
      if (!word || !apply(tab.game, word)) return;
      tab.play(word);
      if (word === "undo") Object.assign(tally, { ply: tally.ply - 1, undos: tally.undos + 1 });
      else if (word === "redo") tally.ply += 1;
      else if (word === "hint") {
        // A daily counts a position's hint once.
        if (!tab.game.date || !tally.hinted?.includes(tally.ply)) tally.hints += 1;
        tally.hinted = [...(tally.hinted ?? []), tally.ply];
      } else {
        tally.hinted = tally.hinted?.filter((ply) => ply <= tally.ply);
        tally.moves = [...tally.moves.slice(0, tally.ply++), word];
      }
    }

    for (let step = 0; step < 150; step++) {
      const which = roll(2);
      const tab = tabs[which];
      const event = roll(20);
      if (event < 8) gesture(tab);
      else if (event < 14 && tab.link.waiting.length > 0)
        await tab.link.carry({ loseReply: event === 8 });
      else if (event < 17) await tab.link.open();
      else if (event === 17) tab.link.reconnect();
      else if (event === 18) {
        tab.close();
        tabs[which] = device.openOffline(query);
      } else if (seed % 4 && tallies.size < 5) {
        tab.hear();
        tab.dealer.deal(EASY);
        // Online, the spare is dealt once the server has said that it still may be.
        while (tab.link.waiting.some(({ command }) => command.do === "spares"))
          await tab.link.carry();
        if (!tallies.has(tab.game.id))
          tallies.set(tab.game.id, { moves: [], ply: 0, undos: 0, hints: 0 });
      }
    }

    for (const tab of [...tabs, ...tabs]) await tab.settle();
    const stored = new Map(
      (await device.games()).map(({ id, ply, undos, hints }) => [id, { ply, undos, hints }]),
    );
    assert.deepEqual(
      stored,
      new Map([...tallies].map(([id, { ply, undos, hints }]) => [id, { ply, undos, hints }])),
    );
    const fresh = await device.twin().open(`game=${tabs[0].game.id}`);
    assert.deepEqual(fresh.game.moves, tallies.get(fresh.game.id).moves);
    for (const tab of tabs)
      assert.deepEqual(
        [tab.game.id, tab.game.columns, tab.said],
        [fresh.game.id, fresh.game.columns, []],
      );
  });
}
