// Runs the tests' Python modules with the project's own interpreter.

import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";

const cwd = new URL("../../", import.meta.url);
const python = existsSync(new URL(".venv/bin/python", cwd)) ? ".venv/bin/python" : "python3";

export const printedBy = (module) =>
  JSON.parse(execFileSync(python, ["-m", module], { cwd, maxBuffer: 2 ** 28 }));
export const started = (module) =>
  spawn(python, ["-m", module], { cwd, stdio: ["pipe", "pipe", "inherit"] });
