// A pattern waiting to be placed: its ghost follows the pointer or the keyboard's cursor.
//
// #game hears "ghost" whenever the ghost's cells or place change. The detail is what /place would
// be sent ({text, x, y}, with {lifted, floating} if it came off the board), or null once it is gone.

import { succeeded } from "../connection.js";
import { $ } from "../notices.js";
import { currentCursor, middle, putCursor } from "./cursor.js";
import { makeRoom } from "./panels.js";
import { remember } from "./recent-stamps.js";
import { commands } from "./requests.js";
import { select } from "./selection.js";
import { cover, game, onFrame, parseBox } from "./sheet.js";

const REST_MILLISECONDS = 200;

let ghostBox = null;
export const currentGhostBox = () => ghostBox;

let bar = null; // the part of it that says what is held
let centre = null;
let hovered = null;
let resting = 0; // the timer that makes the hovered cell the aim
// Presses that wait in the queue share this, so each acts on the stamp as the one before turned it.
let subject = null;
let lastDispatched = null; // the bar and the place in the last "ghost" event

export const isStamping = () => bar !== null;

const field = (name) => bar.querySelector(`[name="${name}"]`);
const isPlacing = () => commands().some((ctx) => subject && ctx.subject === subject && !ctx.keeps);
const isLifted = () => Boolean(subject.fields.lifted);
const isPinned = () => $("keep-stamping")?.getAttribute("aria-pressed") === "true";

export const keepsStamping = (event) => event?.shiftKey || isPinned();

/** A ship that has been advanced is that much ahead of where it is aimed. */
const drifted = ({ x, y }, { drift_x, drift_y }) => ({
  x: x + BigInt(drift_x),
  y: y + BigInt(drift_y),
});

const dispatchGhost = (detail) => game.dispatchEvent(new CustomEvent("ghost", { detail }));

function moveGhost(aim) {
  const { x, y } = drifted(aim, subject.fields);
  const { width, height } = parseBox(bar.dataset.box);
  [field("x").value, field("y").value] = [x, y];
  ghostBox = { x: x - width / 2n, y: y - height / 2n, width, height };
  cover($("ghost"), ghostBox);
  if (lastDispatched?.bar === bar && lastDispatched.x === x && lastDispatched.y === y) return;
  lastDispatched = { bar, x, y };
  dispatchGhost(
    Object.fromEntries([...bar.querySelectorAll("input")].map((one) => [one.name, one.value])),
  );
}

/** By a press or the keys. */
export function aimStamp(cell) {
  if (!bar) return;
  clearTimeout(resting);
  if (!isPlacing()) [centre, hovered] = [cell, null];
  moveGhost(centre);
}

export function keepHovered() {
  if (hovered && !isPlacing()) centre = hovered;
}

/** A mouse aims where it rests. On leaving the board, such as for Place, the ghost returns there. */
export function hoverStamp(cell, hasMoved = true) {
  if (!bar || isPlacing()) return;
  hovered = cell;
  if (hasMoved) {
    clearTimeout(resting);
    if (cell) resting = setTimeout(keepHovered, REST_MILLISECONDS);
  }
  moveGhost(hovered ?? centre);
}

export function placeStamp({ shiftKey }) {
  if (!isPlacing()) $("place").dispatchEvent(new MouseEvent("click", { bubbles: true, shiftKey }));
}

function drop() {
  clearTimeout(resting);
  const hadFocus = $("stamp").contains(document.activeElement);
  $("stamp").replaceChildren();
  $("ghost").hidden = true;
  bar = centre = hovered = subject = lastDispatched = ghostBox = null;
  dispatchGhost(null);
  game.dispatchEvent(new Event("selection"));
  if (hadFocus) putCursor(currentCursor());
}

/** Unlike cancelling, this also ends any placing that is waiting in the queue. */
function finishStamping() {
  subject.isSpent = true;
  drop();
}

/** What was lifted starts where it lay, and anything else in the middle. */
function start() {
  const { x, y, width, height } = parseBox(bar.dataset.box);
  return isLifted() ? { x: x + width / 2n, y: y + height / 2n } : middle();
}

function beginStamping(turned) {
  bar = $("held");
  const names = ["text", "lifted", "drift_x", "drift_y", "age", "untimed"];
  const fields = Object.fromEntries(names.map((name) => [name, field(name)?.value ?? ""]));
  subject = Object.assign(turned ?? {}, { fields });
  $("ghost").replaceChildren(bar.querySelector("template").content.cloneNode(true));
  $("ghost").hidden = false;
  select(null);
  if (centre) return moveGhost(hovered ?? centre);
  putCursor(start());
  makeRoom();
}

/** What was lifted has now been moved, and from here on it is copied. */
function placed({ keeps }) {
  if (keeps || !isLifted())
    remember({
      text: subject.fields.text,
      name: bar.querySelector("strong").textContent,
      picture: bar.querySelector("template").innerHTML,
    });
  if (!keeps) return finishStamping();
  field("lifted")?.remove();
  subject.fields.lifted = "";
  lastDispatched = null;
  moveGhost(hovered ?? centre);
}

$("stamp").addEventListener("click", ({ target }) => {
  if (target.closest("#drop-stamp")) drop();
  target.closest("#keep-stamping")?.setAttribute("aria-pressed", !isPinned());
});

$("stamp").addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (target.closest("[hx-sync]")) return; // it only asks about the stamp
  if (target === $("place"))
    Object.assign(ctx, { aim: hovered ?? centre, keeps: keepsStamping(ctx.sourceEvent) });
  ctx.subject = subject;
  ctx.isNeedless = () => (ctx.kind === "read" ? ctx.subject !== subject : ctx.subject.isSpent);
});

// Presses ahead of it in the queue may have advanced the stamp.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (!ctx.aim) return;
  for (const [axis, at] of Object.entries(drifted(ctx.aim, ctx.subject.fields)))
    ctx.request.body.set(axis, at);
  ctx.subject.sent = ctx;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.subject && ctx.isNeedless?.()) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const isThisStamp = subject && ctx.subject === subject;
  if (ctx.aim) ctx.subject.sent = null;
  if ($("held") !== bar) beginStamping(isThisStamp ? subject : null);
  else if (isThisStamp && ctx.aim && succeeded(ctx)) placed(ctx);
  else if (isThisStamp && ctx.kind === "command" && succeeded(ctx)) finishStamping();
});

onFrame(({ hasMoved, hasChanged }) => {
  if (hasChanged && bar && isLifted() && !(subject.sent && succeeded(subject.sent)))
    finishStamping(); // what was lifted is no longer what lies there
  else if (hasMoved && bar && $("picture") && !hovered) aimStamp(middle());
  else if (hasMoved && bar) moveGhost(hovered ?? centre);
});

game.addEventListener("cursor", () => aimStamp(currentCursor()));
