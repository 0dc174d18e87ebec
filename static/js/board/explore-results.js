// An answer in the Explore panel belongs to one state of the board, and goes when that state does.

import { $ } from "../notices.js";
import { game, onFrame } from "./sheet.js";

function forget() {
  const finding = $("finding");
  if (finding && !finding.querySelector("[data-no-finding]"))
    finding.replaceChildren($("no-finding").content.cloneNode(true));
}

onFrame(({ hasChanged }) => hasChanged && forget());

let selected = "";
game.addEventListener("selection", () => {
  if (selected !== $("selected").value) forget();
  selected = $("selected").value;
});

// A search asks after itself outside the queue, so its place may have been taken meanwhile.
document.addEventListener("htmx:after:request", (event) => {
  const { pressed, target, response } = event.detail.ctx;
  if (target.id !== "finding") return;
  if (!pressed.isConnected) event.preventDefault();
  else if (response.status >= 400 && pressed.closest("[data-polls]")) forget();
});

// A phone's panel is short.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target.id === "finding" && !$("working")) ctx.target.scrollIntoView({ block: "nearest" });
});
