import assert from "node:assert/strict";
import { test } from "node:test";

import { Link } from "../../static/js/sync/link.js";

test("a long chain of instantly answered commands keeps within 30 a second after a burst of 100", ({
  mock,
}) => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  mock.method(performance, "now", () => Date.now());
  const sentAt = [];
  let socket;
  Object.assign(globalThis, { addEventListener() {}, document: { addEventListener() {} } });
  globalThis.WebSocket = class {
    constructor() {
      socket = this;
    }
    send(data) {
      sentAt.push(Date.now());
      this.onmessage({ data });
    }
  };
  const link = new Link(() => "");
  link.connect();
  socket.onmessage({ data: '{"type": "state"}' });

  const next = () => sentAt.length < 300 && link.send({ do: "move" }, next);
  next();
  assert.ok(sentAt.length >= 60, "any one gesture goes out without waiting");
  for (let ms = 0; ms < 10_000; ms += 1) mock.timers.tick(1);
  assert.equal(sentAt.length, 300);
  assert.ok(sentAt.every((ms, index) => index < 100 + (30 * ms) / 1000));
});
