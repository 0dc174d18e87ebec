// Keys go by their place (event.code), so they work on any layout. A button lists its own in data-key.

import { $ } from "../notices.js";
import { move, pan } from "./camera.js";
import { cursor, hasFocus, putCursor, settleCursor, walkCursor } from "./cursor.js";
import { describe } from "./explain.js";
import { options } from "./options.js";
import { closePanel, openPanel } from "./panels.js";
import { post } from "./requests.js";
import { select, stretch } from "./selection.js";
import { game, sheet, sheetBox, tdOf, wantsFrame } from "./sheet.js";
import { isStamping, placeStamp } from "./stamp.js";
import { toggle } from "./strokes.js";

const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -10],
  PageDown: [0, 10],
};
const PICTURE_STEP = 80; // pixels
const HOLD_MILLISECONDS = 400;

const COMMANDS = {
  KeyG: async () => (await openPanel("board")) && $("go").focus(),
  KeyJ: () => post("/find", cursor),
  KeyD: () => describe({ aloud: true }),
  KeyW: async () => (await openPanel("explore")) && putCursor(cursor),
  "Ctrl+KeyA": () => select(sheetBox()),
  "?": () => openPanel("keys"),
  Escape: closePanel,
};

export const isTyping = (target) =>
  target.matches?.("textarea, input:not([type=radio], [type=checkbox], [type=file])");

function chord(event) {
  if (event.key === "?") return "?";
  return (
    (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "") + event.code
  );
}

function destination({ key, ctrlKey }) {
  const box = sheetBox();
  if (STEPS[key])
    return { x: cursor.x + BigInt(STEPS[key][0]), y: cursor.y + BigInt(STEPS[key][1]) };
  if (key === "Home") return { x: box.x, y: ctrlKey ? box.y : cursor.y };
  if (key === "End")
    return { x: box.x + box.width - 1n, y: ctrlKey ? box.y + box.height - 1n : cursor.y };
  return null;
}

function press() {
  if (isStamping()) {
    placeStamp();
  } else if (!sheet.cells.length) {
    move(new DOMPoint(), new DOMPoint(), 4);
  } else if (tdOf(cursor)) {
    toggle(cursor);
    settleCursor();
  }
}

function boardAction(event) {
  if (event.key === " " || event.key === "Enter") return press;
  if (!sheet.cells.length)
    return STEPS[event.key] && (() => pan(...STEPS[event.key].map((n) => -n * PICTURE_STEP)));
  const cell = destination(event);
  return (
    cell &&
    (() => {
      if (event.shiftKey) stretch(cursor, cell);
      walkCursor(cell);
    })
  );
}

let waiting = 0; // requests in the queue, so that a held key cannot pile them up

function shortcut(event) {
  const keys = chord(event);
  if (options.noLetterKeys && !keys.startsWith("Ctrl") && keys !== "Escape") return null;
  const button = [...game.querySelectorAll(`[data-key~="${keys}"]`)].find((button) =>
    button.checkVisibility(),
  );
  if (!button) return COMMANDS[keys];
  return () => !(event.repeat && (waiting || button.id === "play")) && button.click();
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || (isTyping(event.target) && event.key !== "Escape")) return;
  const action = (hasFocus() && boardAction(event)) || shortcut(event);
  if (action) {
    event.preventDefault();
    action();
  }
});

game.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  waiting += wantsFrame(ctx);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  waiting -= wantsFrame(ctx);
});

$("skip").addEventListener("click", () => putCursor(cursor));

// Holding Back with a pointer repeats it, as holding its key does.
let holding = 0;
$("back").addEventListener("pointerdown", () => {
  holding = setTimeout(function repeat() {
    if (!waiting) $("back").click();
    holding = setTimeout(repeat, 60);
  }, HOLD_MILLISECONDS);
});
for (const type of ["pointerup", "pointerleave", "pointercancel"])
  $("back").addEventListener(type, () => clearTimeout(holding));
$("back").addEventListener("contextmenu", (event) => event.preventDefault());
