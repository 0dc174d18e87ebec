// Ignore the second half of a double click on a control with data-once. Its first click may have
// put something else under the pointer, even on another page.

const KEY = "lifeboard-pressed";
const MILLISECONDS = 500;
const PIXELS = 8;

let pressed = null;
let isSecondClick = false;

try {
  pressed = JSON.parse(sessionStorage.getItem(KEY));
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(pressed)));
} catch {
  // Storage is blocked, so each page looks after itself.
}

export function ignoreSecondClick({ clientX: x, clientY: y }) {
  pressed = { x, y, time: Date.now() };
}

function swallowSecondClick(event) {
  const { type, clientX: x, clientY: y } = event;
  if (type === "pointerdown") {
    isSecondClick =
      Math.abs(Date.now() - pressed?.time) < MILLISECONDS &&
      Math.hypot(x - pressed.x, y - pressed.y) < PIXELS;
    if (!isSecondClick) pressed = null;
  }
  if (type === "click" && !event.detail) return; // from the keyboard
  if (isSecondClick) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (type === "click" && event.target.closest("[data-once]")) ignoreSecondClick(event);
}

for (const type of ["pointerdown", "pointerup", "click"])
  addEventListener(type, swallowSecondClick, true);
addEventListener("keydown", () => {
  pressed = null;
});
