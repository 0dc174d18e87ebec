// A pattern waiting to be placed: its ghost follows the pointer or the keyboard's cursor.

import { $ } from "../notices.js";
import { cursor, middle, putCursor } from "./cursor.js";
import { succeeded } from "./requests.js";
import { select } from "./selection.js";
import { cover, game, onFrame, parseBox } from "./sheet.js";

let bar = null;
let centre = null;

export const isStamping = () => bar !== null;

const field = (name) => bar.querySelector(`[name="${name}"]`);

export function aimStamp(cell) {
  if (!bar) return;
  centre = cell;
  const { width, height } = parseBox(bar.dataset.box);
  const box = { x: cell.x - width / 2n, y: cell.y - height / 2n, width, height };
  [field("x").value, field("y").value] = [box.x, box.y];
  cover($("ghost"), box);
}

export const placeStamp = () => $("place").click();

function drop() {
  const hadFocus = $("stamp").contains(document.activeElement);
  $("stamp").replaceChildren();
  $("ghost").hidden = true;
  bar = centre = null;
  if (hadFocus) putCursor(cursor);
}

$("stamp").addEventListener("click", ({ target }) => target.closest("#drop-stamp") && drop());

// A press that waited in the queue must act on the stamp as the one before it turned it.
game.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  ctx.usesStamp = $("stamp").contains(target);
});
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.usesStamp && bar) ctx.request.body.set("text", field("text").value);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("[data-ends-stamp]") && succeeded(ctx)) drop();
});

/** What was lifted starts where it lay, and anything else in the middle. */
function start() {
  const { x, y, width, height } = parseBox(bar.dataset.box);
  return field("lifted") ? { x: x + width / 2n, y: y + height / 2n } : middle();
}

onFrame(({ hasMoved, hasChanged }) => {
  if ($("stamp").firstElementChild !== bar) {
    bar = $("stamp").firstElementChild;
    $("ghost").replaceChildren(bar.querySelector("template").content.cloneNode(true));
    $("ghost").hidden = false;
    select(null);
    if (centre) aimStamp(centre);
    else putCursor(start());
  } else if (hasChanged && bar && field("lifted")) {
    drop(); // what was lifted is no longer what lies there
  } else if (hasMoved) {
    aimStamp($("picture") ? middle() : centre);
  }
});

game.addEventListener("cursor", () => aimStamp(cursor));
