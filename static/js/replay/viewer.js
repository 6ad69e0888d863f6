// Steps through a game on the ordinary table. The server sends the positions, a page at a time.

import { fetchText } from "../fetching.js";
import { say } from "../language.js";
import { loadOptions } from "../options.js";
import { part, write } from "../page/parts.js";
import { moveName } from "../phrases.js";
import { STOCK_DEAL, parseMove } from "../rules/cards.js";
import { Table } from "../table/table.js";

const PACE_MS = 800;
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

export class Viewer {
  /** Shows the frame that has been reached. @type {(frame: Frame, ply: number) => void} */
  present = (frame, ply) => this.draw(frame, captionOf(frame, ply, this.plies));
  /** What the buttons and the arrow keys do. @type {(by: number) => unknown} */
  step = (by) => this.goto(this.ply + by);

  /** @type {Map<number, Promise<Frame[] | undefined>>} */
  #pages = new Map();
  #timer = 0;
  #root;
  #slider;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#slider = /** @type {HTMLInputElement} */ (part(root, "ply"));
    this.table = new Table(part(root, "table"), loadOptions());
    this.plies = Number(this.#slider.max);
    for (const button of root.querySelectorAll("button")) {
      if (button.value) button.addEventListener("click", () => this.#press(button.value));
    }
    this.#slider.addEventListener("input", () => this.goto(this.ply));
    document.addEventListener("keydown", (event) => {
      const isOwn =
        event.target instanceof Element && event.target.matches("input, textarea, select");
      if (isOwn || !KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#press(KEYS[event.key]);
    });
  }

  get ply() {
    return this.#slider.valueAsNumber;
  }

  /** @param {number} wanted The slider keeps it within the game. */
  async goto(wanted) {
    this.#slider.valueAsNumber = wanted;
    const { ply } = this;
    const frame = await this.#frameAt(ply);
    if (ply !== this.ply) return;
    if (!frame || ply === this.plies) this.#setPlaying(false);
    if (frame) this.present(frame, ply);
    else write(this.#root, "caption", say("replay.failed"));
  }

  /** A table with its next move marked. @param {Frame} frame @param {string} caption @param {"played" | "suspect" | "advised"} [kind] Of the move. */
  draw(frame, caption, kind = "played") {
    const suspect = kind === "suspect";
    part(this.#root, "table").dataset.move = kind;
    write(this.#root, "caption", caption);
    this.table.show(frame);
    const move = frame.move && frame.move !== STOCK_DEAL ? parseMove(frame.move) : null;
    this.table.mark(
      move
        ? { group: move, targets: [move.to], suspect, numbered: true }
        : { stock: frame.move === STOCK_DEAL, suspect },
    );
  }

  /** @param {string} name */
  #press(name) {
    const { ply, plies } = this;
    this.#setPlaying(name === "play" && !this.#timer);
    if (name === "previous" || name === "next") this.step(name === "next" ? 1 : -1);
    else this.goto(name === "play" ? ply % plies || 0 : 0);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#timer);
    this.#timer = playing ? setInterval(() => this.goto(this.ply + 1), PACE_MS) : 0;
    if (this.#root.querySelector("[value=play]"))
      write(this.#root, "play", playing ? say("replay.stop") : say("replay.play"));
  }

  /** @param {number} ply */
  async #frameAt(ply) {
    const size = Number(this.#root.dataset.pageSize);
    const page = Math.floor(ply / size);
    if (!this.#pages.has(page))
      this.#pages.set(
        page,
        this.#fetch(page, () => Math.floor(this.ply / size) === page),
      );
    return (await this.#pages.get(page))?.[ply % size];
  }

  /** @param {number} page @param {() => boolean} wanted @returns {Promise<Frame[] | undefined>} */
  async #fetch(page, wanted) {
    const text = await fetchText((this.#root.dataset.frames ?? "").replace(/0\/$/, `${page}/`), {
      wanted,
      delayed: () => {
        this.#setPlaying(false);
        write(this.#root, "caption", say("replay.delayed"));
      },
    });
    // A moderator whose login has ended is sent the login page instead.
    if (text?.startsWith("{")) return JSON.parse(text).frames;
    this.#pages.delete(page);
  }
}

/** @param {Frame} frame @param {number} ply @param {number} plies */
function captionOf(frame, ply, plies) {
  const figures = say("replay.caption", { ply, plies, score: frame.score });
  return frame.move
    ? `${figures} ${say("replay.next", { move: moveName(frame, frame.move) })}`
    : figures;
}
