// A page without a table sends what the tables have left unsent, and then shows it.

import { sendTries } from "./puzzles/progress.js";
import { ERASED, storage } from "./storage.js";
import { Copies } from "./sync/copies.js";
import { Link, socketAddress } from "./sync/link.js";
import { Outbox, UNREAD } from "./sync/outbox.js";

const copies = new Copies(storage);
// Naming a game keeps the server from dealing one for the greeting.
const link = new Link(() => socketAddress(`game=${copies.all()[0]?.game.id ?? ""}`), {
  hasPlayer: () => true,
});
const outbox = new Outbox(link, copies, storage);
let typed = false;

function finish() {
  if (!outbox.isEmpty) return;
  link.close();
  const outdated = document.querySelector("meta[name=shows-games]") && !typed;
  // If storage could not note the delivery, the next page would send and reload again.
  if (outdated && !new Copies(storage).anyUnsent) location.reload();
}

link.greeted.listen((greeting) => {
  outbox.greet(greeting);
  finish();
});
outbox.delivered.listen(finish);
outbox.conflicted.listen((conflict) => storage.write(UNREAD, conflict));
outbox.erased.listen(() => {
  link.close();
  import("./erased.js");
});
storage.watch((name) => name === ERASED && link.close());
// The puzzles' own page sends its tries itself.
if (!document.querySelector("[data-part=exercise]")) sendTries(storage);
addEventListener("input", () => (typed = true));
// Also when Back restores the page.
addEventListener("pageshow", () => outbox.isEmpty || link.connect());
