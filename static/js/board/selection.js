// The selected rectangle. The buttons in its bar send it along as a field.

import { $, announce, fill } from "../notices.js";
import { withinEdges } from "./cursor.js";
import { post, succeeded } from "./requests.js";
import { boxText, cover, onFrame, parseBox } from "./sheet.js";

export let selection = null;
let anchor = null; // the corner that stays put while the selection is stretched

export function select(box) {
  selection = box;
  anchor = null;
  $("selected").value = box ? boxText(box) : "";
  $("selection").hidden = $("marquee").hidden = !box;
  if (box) cover($("marquee"), box);
}

export function selectBetween(from, to) {
  const [a, b] = [withinEdges(from), withinEdges(to)];
  const [x, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [y, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  select({ x, y, width: right - x + 1n, height: bottom - y + 1n });
  anchor = a;
  announce(fill($("board-phrases").dataset.selected, selection));
}

/** Stretch the selection to a cell, or begin one. */
export const stretch = (from, to) => selectBetween(anchor ?? from, to);

export function previewMove(dx, dy) {
  cover($("marquee"), { ...selection, x: selection.x + dx, y: selection.y + dy });
}

export async function moveSelection(dx, dy) {
  const ctx = await post(
    "/selection/move",
    { box: boxText(selection), dx, dy },
    { repeatable: false },
  );
  if (!succeeded(ctx)) select(selection);
}

$("deselect").addEventListener("click", () => select(null));
$("cut").addEventListener("copied", () => $("delete").click());

// A press that waited in the queue must act on the box that the one before it left.
$("selection").addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (selection) ctx.request.body.set("box", boxText(selection));
});

onFrame(({ data, hasMoved }) => {
  if ("replaced" in data) select(null);
  else if (data.selection && selection) select(parseBox(data.selection));
  else if (hasMoved && selection) cover($("marquee"), selection);
});
