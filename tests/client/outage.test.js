import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { Link, isOutage } from "../../static/js/sync/link.js";

test("a store that greets but takes no moves is tried ever more seldom", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  mock.method(performance, "now", () => Date.now());
  Object.assign(globalThis, { addEventListener() {}, document: { addEventListener() {} } });
  let attempts = 0;
  let reachable = true;
  globalThis.WebSocket = class {
    constructor() {
      attempts += 1;
      setTimeout(
        () => (reachable ? this.onmessage({ data: '{"type": "state"}' }) : this.onclose()),
        1,
      );
    }
    send(data) {
      this.onmessage({
        data: JSON.stringify({ id: JSON.parse(data).id, type: "error", code: "unavailable" }),
      });
    }
    close() {}
  };
  globalThis.fetch = async () => (reachable ? { json: () => ({}) } : Promise.reject(new Error()));
  const pass = async (seconds) => {
    for (let ms = 0; ms < seconds * 1000; ms += 10) await setImmediate(mock.timers.tick(10));
  };
  const link = new Link(() => "");
  link.greeted.listen(() =>
    link.send({ do: "move" }, (reply) => isOutage(reply) && link.reconnect()),
  );
  link.connect();

  await pass(60);
  assert.ok(attempts > 10 && attempts < 30, `${attempts} attempts`);
  assert.ok(link.troubled);
  reachable = false;
  await pass(6);
  assert.ok(!link.troubled, "a server that cannot be reached has said nothing");
  const before = attempts;
  await pass(60);
  assert.equal(
    attempts,
    before,
    "no socket is opened until HTTP answers, or Firefox would delay the next",
  );
});
