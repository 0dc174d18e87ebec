// The card over the board (templates/board/caption.html), and the Play that it asks for.

import { $ } from "../notices.js";
import { play } from "./autoplay.js";
import { stillness } from "./camera.js";
import { closePanel } from "./panels.js";
import { onReel } from "./reels.js";
import { commands } from "./requests.js";
import { game, stage } from "./sheet.js";

let card = null;

function playIfAsked() {
  if (card === $("caption").firstElementChild) return;
  card = $("caption").firstElementChild;
  // A command that is waiting was meant for the board as it stands.
  if (card?.dataset.plays && !stillness.matches && !commands().length) play({ unasked: 1 });
}

$("caption").addEventListener("click", ({ target }) => {
  if (target.closest("#close-caption")) card.hidden = true;
});

// Words must not lie over the cells that someone is drawing.
stage.addEventListener("pointerdown", () => card?.classList.add("folded"));
stage.addEventListener("keydown", () => card?.classList.add("folded"));

game.addEventListener("htmx:config:request", ({ target }) => {
  // These want the whole screen, and the card has their buttons from then on.
  if (target.closest(".panel .invitations")) closePanel();
});

onReel(playIfAsked);
playIfAsked();
