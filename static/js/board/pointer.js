// Mouse, pen and touch. A gesture is an object with optional move, end and cancel.

import { $ } from "../notices.js";
import { fromMiddle, move } from "./camera.js";
import { putCursor } from "./cursor.js";
import { holdPlay } from "./player.js";
import { moveSelection, previewMove, select, selectBetween, selection } from "./selection.js";
import { boxHolds, cellAt, cellOf, game, stage, tdOf } from "./sheet.js";
import { aimStamp, isStamping, placeStamp } from "./stamp.js";
import { beginStroke, toggle } from "./strokes.js";

const TAP_PIXELS = 6;
const CLICK_ZOOM = 4;

const pointers = new Map();
let gesture = null;

const tool = () => document.querySelector("[name=tool]:checked").value;
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function drawing(event) {
  const cell = cellAt(event);
  if (!tdOf(cell)) return panning(event);
  const stroke = beginStroke(cell);
  putCursor(cell);
  return {
    move: (event) => stroke.reach(cellAt(event)),
    end: stroke.send,
    cancel: stroke.takeBack,
  };
}

function panning(event) {
  const start = fromMiddle(event);
  let last = null;
  return {
    move(event) {
      const point = fromMiddle(event);
      if (!last && distance(start, point) < TAP_PIXELS) return;
      move(last ?? start, point);
      last = point;
    },
    end(event) {
      if (last || event.button !== 0) return;
      if ($("picture")) move(start, start, CLICK_ZOOM);
      else if (tdOf(cellAt(event))) putCursor(cellAt(event));
    },
  };
}

function selecting(event) {
  const start = cellAt(event);
  if (selection && boxHolds(selection, start)) return movingSelection(start);
  // Without dragging, one tap sets a corner and the next the opposite one.
  const corner = selection?.width === 1n && selection.height === 1n ? selection : start;
  selectBetween(corner, start);
  if (tdOf(start)) putCursor(start);
  return { move: (event) => selectBetween(corner, cellAt(event)), cancel: () => select(null) };
}

function movingSelection(start) {
  const shift = (event) => [cellAt(event).x - start.x, cellAt(event).y - start.y];
  return {
    move: (event) => previewMove(...shift(event)),
    end: (event) => shift(event).some(Boolean) && moveSelection(...shift(event)),
    cancel: () => select(selection),
  };
}

/** A finger hides the ghost, so it only aims; the Place button confirms. */
function stamping(event) {
  const aim = (event) => aimStamp(cellAt(event));
  aim(event);
  return { move: aim, end: (event) => event.pointerType !== "touch" && placeStamp() };
}

function pinching() {
  const measure = () => {
    const [a, b] = pointers.values();
    return {
      middle: new DOMPoint((a.x + b.x) / 2, (a.y + b.y) / 2),
      spread: Math.max(distance(a, b), 1),
    };
  };
  let last = measure();
  return {
    move() {
      const now = measure();
      move(last.middle, now.middle, now.spread / last.spread);
      last = now;
    },
  };
}

function begin(event) {
  if (pointers.size > 1) return pinching();
  if (event.button !== 0) return panning(event);
  if (isStamping()) return stamping(event);
  if (tool() === "select" || event.shiftKey) return selecting(event);
  return tool() === "pan" ? panning(event) : drawing(event);
}

stage.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, fromMiddle(event));
  if (event.isTrusted) stage.setPointerCapture(event.pointerId);
  holdPlay(true);
  $("notices").replaceChildren();
  gesture?.cancel?.();
  gesture = begin(event);
});

// The script gives the focus to the cursor's cell; the browser would take it away again.
stage.addEventListener("mousedown", (event) => event.preventDefault());
stage.addEventListener("contextmenu", (event) => event.preventDefault());

stage.addEventListener("pointermove", (event) => {
  if (pointers.has(event.pointerId)) {
    pointers.set(event.pointerId, fromMiddle(event));
    gesture?.move?.(event);
  } else {
    aimStamp(cellAt(event));
    game.dispatchEvent(new CustomEvent("point", { detail: cellAt(event) }));
  }
});

for (const [type, finish] of [
  ["pointerup", "end"],
  ["pointercancel", "cancel"],
]) {
  stage.addEventListener(type, (event) => {
    if (!pointers.delete(event.pointerId)) return;
    gesture?.[finish]?.(event);
    gesture = null;
    if (!pointers.size) holdPlay(false);
  });
}

// Real presses are captured by the stage. A click on a cell itself is a screen reader's.
stage.addEventListener("click", (event) => {
  event.preventDefault();
  const td = event.target.closest("td");
  if (td && !event.pointerType) {
    putCursor(cellOf(td));
    toggle(cellOf(td));
  }
});

stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1); // Ctrl: a trackpad's pinch
    const point = fromMiddle(event);
    move(point, point, 2 ** (Math.max(-200, Math.min(-pixels, 200)) / 250));
  },
  { passive: false },
);
