// A partner's page: someone else's board, to draw on.

import "./live.js";
import "./page-classes.js";
import { buttonFor, chord } from "../keys.js";
import { hasFocus, settleCursor } from "./cursor.js";
import { cursorAction, DRAWING_KEYS, drawOrPan } from "./drawing.js";
import { follow } from "./gestures.js";
import { openOutbox } from "./outbox.js";

function shortcut(event) {
  if (event.target.matches("select")) return null;
  const button = buttonFor(chord(event));
  return button ? () => button.click() : DRAWING_KEYS[chord(event)];
}

document.addEventListener("keydown", (event) => {
  const action = !event.altKey && ((hasFocus() && cursorAction(event)) || shortcut(event));
  if (!action) return;
  event.preventDefault();
  action();
});

follow(drawOrPan);
settleCursor();
openOutbox();
