// The second half of a double click must not land on whatever has taken the button's place.

const DOUBLE_CLICK_MS = 500;
const SAME_SPOT_PX = 24;

export function guardSecondClicks() {
  /** @type {{button: Element, time: number, x: number, y: number} | null} */
  let first = null;
  let swallowing = false;

  /** @param {PointerEvent} event */
  function isStray({ target, timeStamp, clientX, clientY }) {
    if (
      !first ||
      timeStamp - first.time > DOUBLE_CLICK_MS ||
      Math.hypot(clientX - first.x, clientY - first.y) > SAME_SPOT_PX
    )
      return false;
    // Pressing Kumoa again and again is meant.
    return !first.button.contains(/** @type {Node} */ (target));
  }

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", (event) => (swallowing = isStray(event)) && swallow(event), true);
  addEventListener("pointerup", (event) => swallowing && swallow(event), true);
  addEventListener(
    "click",
    (event) => {
      // A key or a screen reader makes a click with no pointer.
      if (event.detail === 0) return;
      if (swallowing) return swallow(event);
      const button = /** @type {Element} */ (event.target).closest("button");
      first = button && { button, time: event.timeStamp, x: event.clientX, y: event.clientY };
    },
    true,
  );
}
