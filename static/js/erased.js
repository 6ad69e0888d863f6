// The page that says that a player's data has been deleted clears the browser's copy too.

import { ERASED, eraseAll, storage } from "./storage.js";

eraseAll(storage);
storage.write(ERASED, "1");
storage.remove(ERASED);
try {
  // It holds the way back to a game that is now gone.
  sessionStorage.clear();
} catch {
  // Blocked storage holds nothing.
}
