// The page of puzzles and lessons. The address says which it is, also in the offline stand-in.

import { here } from "../language.js";
import { part } from "../page/parts.js";
import { teach } from "./lesson.js";
import { Panel } from "./panel.js";
import { solve } from "./solving.js";

const root = part(document, "exercise");
const given = JSON.parse(document.getElementById("given")?.textContent ?? "{}");
const panel = new Panel(root);
const [, page, name] = here().split("/");

root.dataset.page = page;
if (page === "pulmat") solve(panel, name, given);
else if (page === "opettele") {
  const lesson = name ? "suits" : "first";
  teach(panel, lesson, given.lessons[lesson]);
} else panel.open(given.exercise, part(root, "title").textContent ?? "", () => {});
