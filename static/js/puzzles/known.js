// The lessons that this browser's player has had, or has played past.

import { storage } from "../storage.js";

const PREFIX = "knows.1.";

/** @param {"first" | "suits"} lesson */
export const isKnown = (lesson) => storage.read(PREFIX + lesson) !== null;

/** @param {"first" | "suits"} lesson */
export const noteKnown = (lesson) => isKnown(lesson) || storage.write(PREFIX + lesson, "1");
