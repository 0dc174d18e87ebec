// Open and close the side panel, and reload it when the board changes what it shows.

import { $ } from "../notices.js";
import { settleCursor } from "./cursor.js";
import { onReel } from "./reels.js";
import { read } from "./requests.js";
import { game, shownFrame } from "./sheet.js";

// A reloaded panel is morphed in place, so that it stays scrolled and unfolded.
htmx.config.morphIgnore.push("open");

const panel = $("panel");
const PARENTS = { rules: "board", counts: "board", gallery: "files" };
const link = (name) => document.querySelector(`[data-panel="${PARENTS[name] ?? name}"]`);
const openName = () => panel.firstElementChild?.dataset.name;

let opener = link(openName());

/** Focus whatever opened the panel. A cell must be found again, as the table has been replaced. */
function returnFocus() {
  if (opener?.matches("td, #picture")) settleCursor(true);
  else (opener?.isConnected ? opener : link("more")).focus();
}

document.addEventListener("htmx:after:request", (event) => {
  if (event.detail.ctx.isUpdate && event.detail.ctx.isNeedless()) event.preventDefault();
});

function markMenu() {
  for (const item of document.querySelectorAll("[data-panel]"))
    item.setAttribute("aria-expanded", item === link(openName()));
}

export const openPanel = (name, options) => read(`/panel?panel=${name}`, panel, options);

export function closePanel() {
  if (panel.contains(document.activeElement)) returnFocus();
  panel.replaceChildren();
  markMenu();
}

/** Close the panel on a phone, where it takes half of the board's height. */
export function makeRoom() {
  if (openName() && panel.offsetWidth >= game.offsetWidth) closePanel();
}

// Captured, to come before htmx: a second press on a panel's name closes it, but not a double click.
game.addEventListener(
  "click",
  (event) => {
    const pressed = event.target.closest("[data-panel], #close-panel");
    if (pressed && (pressed.id || pressed === link(openName()))) {
      event.preventDefault();
      event.stopPropagation();
      if (event.detail < 2) closePanel();
    }
  },
  true,
);

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target !== panel) return;
  markMenu();
  if (ctx.isUpdate || panel.contains(document.activeElement)) return;
  opener = document.activeElement === document.body ? link(openName()) : document.activeElement;
  $("panel-title")?.focus();
});

// Dismiss a confirmation when its form is edited, because it asked about the old values.
panel.addEventListener("input", () => $("notices").querySelector("[data-dismiss]")?.click());

// Scroll to a Revoke confirmation, which may unfold below the bottom of the panel.
panel.addEventListener(
  "toggle",
  ({ target }) => target.matches(".link [open]") && target.scrollIntoView({ block: "nearest" }),
  true,
);

let shownTitle = $("title").textContent;
let before = shownFrame().board;

onReel(({ board }) => {
  const title = $("title").textContent;
  const isStale = {
    board: board.rule !== before.rule,
    rules: board.rule !== before.rule,
    counts: board.rule !== before.rule,
    files: title !== shownTitle || board.rule !== before.rule,
    patterns: board.edges !== before.edges,
  }[openName()];
  const name = openName();
  const isNeedless = () => openName() !== name;
  if (isStale) openPanel(name, { swap: "innerMorph", isUpdate: true, isNeedless });
  if (title !== shownTitle)
    document.title = `${$("title").firstElementChild.textContent} · Lifeboard`;
  [shownTitle, before] = [title, board];
});

markMenu();
