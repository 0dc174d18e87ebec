// Watching someone else's board: ask whether it has changed, more often while it does.

import "../page.js";
import { frameData, game, screenSize } from "./sheet.js";

const BUSY_MILLISECONDS = 80;
const IDLE_MILLISECONDS = 700;

let delay = BUSY_MILLISECONDS;
let drawnFor = "";

function ask() {
  const revision = drawnFor === screenSize() ? frameData().revision : -1;
  drawnFor = screenSize();
  htmx.ajax("GET", game.dataset.url, { source: game, values: { revision } });
}

function askWhenSeen() {
  if (document.hidden) document.addEventListener("visibilitychange", askWhenSeen, { once: true });
  else ask();
}

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const status = ctx.response?.status;
  if (status === 404) {
    game.classList.add("revoked");
    document.getElementById("sheet").replaceChildren();
  } else {
    delay = status === 200 ? BUSY_MILLISECONDS : Math.min(delay * 1.3, IDLE_MILLISECONDS);
    setTimeout(askWhenSeen, delay);
  }
});

ask();
