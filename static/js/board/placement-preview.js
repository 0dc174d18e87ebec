// The ghost's word. It is asked for once the ghost has rested, one question at a time, and is
// wiped as soon as the ghost or the board changes.

import { send, succeeded } from "../connection.js";
import { $ } from "../notices.js";
import { onReel, player } from "./reels.js";
import { answered } from "./requests.js";
import { game, onFrame } from "./sheet.js";

const REST_MILLISECONDS = 150;
const LONG_REST_MILLISECONDS = 700; // after which an open question is given more time
const LONGEST_TEXT = 200_000; // a longer one would hold up a slow link at every rest

const word = $("ghost-word");
let ghost = null;
let question = null;
let timer = null;
let asking = null;
let wasPlaying = false;

async function ask(mine, more = {}) {
  const isNeedless = () => mine !== question;
  await asking;
  await answered();
  if (isNeedless()) return;
  const options = { source: word, values: { ...ghost, ...more }, kind: "read", isNeedless };
  asking = send("POST", `${game.dataset.url}/foretell`, options);
  const ctx = await asking;
  if (isNeedless() || !succeeded(ctx)) return;
  word.innerHTML = ctx.text;
  if (word.querySelector("[data-outcome='not ready']"))
    timer = setTimeout(ask, LONG_REST_MILLISECONDS, mine, more);
  else if (!more.again && word.querySelector("[data-open]"))
    timer = setTimeout(ask, LONG_REST_MILLISECONDS, mine, { again: 1 });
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
  // No one asked aloud, so a failure is not worth a notice.
  word.addEventListener("htmx:after:request", (event) => {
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
