// Autoplay: one request at a time, each for as many generations as have fallen due.

import { $, announce, fill } from "../notices.js";
import { post, succeeded } from "./requests.js";
import { game, onFrame } from "./sheet.js";

const EVERY_GENERATION_UP_TO = 10;
const FRAMES_A_SECOND = 60;
const DOUBLINGS_A_SECOND = 4;

let run = null; // one press of Play
let inFlight = null;
let timer = 0;
let isHeld = false;

const generation = () => BigInt($("generation").dataset.value);

function play() {
  const id = Math.random().toString(36).slice(2, 12);
  run = {
    id,
    isFirst: true,
    owed: 1,
    clock: performance.now(),
    stride: 0,
    doublings: 0,
    unfinished: 0n,
  };
  $("play").classList.add("playing");
  tick();
}

function pause() {
  if (!run) return;
  // The frame on its way is thrown away, so the board stops at what was seen.
  if (inFlight?.run === run && inFlight.isSent)
    post("/pause", { run: run.id, generation: generation() });
  run = null;
  clearTimeout(timer);
  $("play").classList.remove("playing");
}

/** No frames come while a pointer is down, so cells stay under it. */
export function holdPlay(held) {
  isHeld = held;
  wake();
}

function wake() {
  if (!run) return;
  run.clock = performance.now();
  tick();
}

/** Generations for this frame: 0n if none is due yet. */
function takeStride(speed) {
  if (run.owed < 1) return 0n;
  if ($("speed").value === "doubling") {
    run.owed = 0;
    run.doublings += DOUBLINGS_A_SECOND / speed;
    return 1n << BigInt(Math.floor(run.doublings));
  }
  let stride = speed <= EVERY_GENERATION_UP_TO ? 1 : Math.floor(run.owed);
  // A steady stride would freeze any oscillator whose period divides it.
  if (stride > 1 && (stride % 2 === 0 || stride === run.stride)) stride -= 1;
  Object.assign(run, { stride, owed: run.owed - stride, doublings: 0 });
  return BigInt(stride);
}

function tick() {
  clearTimeout(timer);
  if (!run || inFlight || isHeld || document.hidden) return;
  const speed = Number($("speed").value) || 20;
  const now = performance.now();
  // Up to a second of delay is made up for; more is forgotten.
  const most = speed <= EVERY_GENERATION_UP_TO ? 2 : speed;
  run.owed = Math.min(run.owed + ((now - run.clock) * speed) / 1000, most);
  run.clock = now;

  const wait = Math.max(
    ((1 - run.owed) * 1000) / speed,
    (run.sentAt ?? -Infinity) + 900 / FRAMES_A_SECOND - now,
  );
  if (wait > 0) timer = setTimeout(tick, Math.ceil(wait));
  else requestFrame(run.unfinished || takeStride(speed));
}

async function requestFrame(generations) {
  const frame = { run, isSent: false };
  const start = generation();
  inFlight = frame;
  run.sentAt = performance.now();
  const values = { run: run.id, generations, first: run.isFirst ? 1 : "" };
  const ctx = await post("/frame", values, { frame, repeatable: false });
  await $("picture")
    ?.decode()
    .catch(() => {});
  inFlight = null;
  if (run === frame.run) {
    if (ctx.lost) run.owed = 0;
    else if (succeeded(ctx)) run.isFirst = false;
    else pause();
    // A frame that ran out of time has its work remembered, if it is asked for again.
    if (run) run.unfinished = succeeded(ctx) && generation() === start ? generations : 0n;
  }
  tick();
}

function dropIfPaused(event) {
  const { frame } = event.detail.ctx;
  if (!frame) return;
  if (frame.run === run) frame.isSent = true;
  else event.preventDefault();
}

document.addEventListener("htmx:before:request", dropIfPaused);
document.addEventListener("htmx:after:request", dropIfPaused);
document.addEventListener("visibilitychange", wake);

// Captured, so that the Pause is in the queue before the request that caused it.
game.addEventListener(
  "htmx:config:request",
  ({ target }) => target.matches("[data-pauses]") && pause(),
  true,
);

$("speed").addEventListener("change", () => {
  if (run) Object.assign(run, { owed: 1, unfinished: 0n });
  wake();
});

$("play").addEventListener("click", () => {
  if (!run) return play();
  pause();
  const counters = {
    generation: $("generation").textContent,
    population: $("population").textContent,
  };
  announce(fill($("board-phrases").dataset.paused, counters));
});

onFrame(({ data }) => {
  if ("stop" in data) {
    if (inFlight) inFlight.isSent = false; // it has landed, so there is nothing to take back
    pause();
  }
  for (const name of ["undo", "redo"]) $(name).classList.toggle("idle", !data.can.includes(name));
});
