// The placement preview. It is requested once the ghost has rested, one request at a time, and is
// cleared as soon as the ghost or the board changes.

import { send, succeeded } from "../connection.js";
import { $ } from "../notices.js";
import { onReel, player } from "./reels.js";
import { answered } from "./requests.js";
import { game, onFrame } from "./sheet.js";

const REST_MILLISECONDS = 150;
const LONGEST_TEXT = 200_000; // a longer one would hold up a slow link at every rest

const word = $("ghost-word");
let ghost = null;
let question = null;
let timer = null;
let asking = null;
let wasPlaying = false;

async function ask(mine) {
  const isNeedless = () => mine !== question;
  await asking;
  await answered();
  if (isNeedless()) return;
  const options = { source: word, values: ghost, kind: "read", isNeedless };
  asking = send("POST", `${game.dataset.url}/foretell`, options);
  const ctx = await asking;
  if (isNeedless() || !succeeded(ctx)) return;
  word.innerHTML = ctx.text;
  htmx.process(word); // an undecided preview goes on to poll its job
}

function wonder() {
  clearTimeout(timer);
  question = {};
  wasPlaying = Boolean(player.pace);
  const { playing, tooLarge } = word.dataset;
  const excuse = ghost && (wasPlaying ? playing : ghost.text.length > LONGEST_TEXT && tooLarge);
  if (word.textContent !== (excuse || "")) word.textContent = excuse || "";
  if (ghost && !excuse) timer = setTimeout(ask, REST_MILLISECONDS, question);
}

if (word) {
  // The user did not press anything, so a failure is not worth a notice.
  word.addEventListener("htmx:after:request", (event) => {
    if (event.target !== word && succeeded(event.detail.ctx)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  game.addEventListener("ghost", ({ detail }) => {
    ghost = detail;
    wonder();
  });
  onFrame(({ hasChanged }) => ghost && hasChanged && wonder());
  onReel(() => ghost && wasPlaying !== Boolean(player.pace) && wonder());
}
