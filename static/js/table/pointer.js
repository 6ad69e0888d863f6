// Turns a mouse, a pen or a finger into taps and drags for the hand.

import { spotAt } from "./aim.js";

/** @import { Hand } from "./hand.js" */
/** @import { Table } from "./table.js" */

// An unsteady press is still a tap, however long it lasts.
const TAP_DRIFT = 12;
// A second tap this soon and this near is the tail of a double tap.
const ECHO_MS = 350;
const ECHO_DISTANCE = 24;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Table} table @param {Hand} hand */
export function followPointer(table, hand) {
  const { surface } = table;
  /** @type {{id: number, start: Point, spot: Spot, dragging: boolean} | null} */
  let press = null;
  /** @type {(Point & {time: number}) | null} */
  let lastPlay = null;
  let offset = { x: 0, y: 0 };
  let frame = 0;

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function cancel() {
    if (press?.dragging) hand.letGo();
    press = null;
  }

  surface.addEventListener("pointerdown", (event) => {
    // A second finger means a pinch.
    cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const start = pointOf(event);
    press = { id: event.pointerId, start, spot: spotAt(table.layout, start), dragging: false };
    surface.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const point = pointOf(event);
    offset = { x: point.x - press.start.x, y: point.y - press.start.y };
    // The stock cannot be dragged, so a pull at it deals like a tap.
    if (!press.dragging && press.spot !== "stock" && distance(point, press.start) > TAP_DRIFT) {
      press.dragging = true;
      lastPlay = null;
      if (press.spot) hand.pickUp(press.spot);
    }
    if (!press.dragging) return;
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (press?.dragging) hand.carry(offset);
    });
  });

  surface.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { start, spot, dragging } = press;
    const time = event.timeStamp;
    press = null;
    if (dragging) hand.drop(pointOf(event).x - start.x);
    else if (spot === "stock") hand.deal(time);
    else if (
      !lastPlay ||
      time - lastPlay.time > ECHO_MS ||
      distance(start, lastPlay) > ECHO_DISTANCE
    ) {
      lastPlay = hand.tap(spot) ? { ...start, time } : null;
    }
  });

  surface.addEventListener("pointercancel", cancel);
  // A long press would otherwise open the browser's menu.
  surface.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
