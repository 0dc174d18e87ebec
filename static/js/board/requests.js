// The page's one queue of requests, each of which says what the page was showing.
//
// A request's kind (data-kind) is "command", unless it only changes the view ("rerender") or asks a
// question ("read"). The screen stands still from a command until its reply.

import { send } from "../connection.js";
import { darkTheme, palette } from "./palette.js";
import { loadReel, onReel, player } from "./reels.js";
import { game, screenSize, shapeOf } from "./sheet.js";

const page = Math.random().toString(36).slice(2, 12).padEnd(10, "0");
let numbered = 0;

/** How often to poll a board on which partners may draw. */
export const PARTNERS_MILLISECONDS = 200;

/** The requests in the queue, in order. */
export const queue = new Set();

export const commands = () => [...queue].filter(({ kind }) => kind === "command");

export async function answered() {
  while (commands().length)
    await new Promise((resolve) => game.addEventListener("queue", resolve, { once: true }));
}

export const post = (path, values = {}, options = {}) =>
  send("POST", game.dataset.url + path, { source: game, values, ...options });

export const rerender = (path, values, options) =>
  post(path, values, { kind: "rerender", ...options });

export const read = (path, target, options) =>
  send("GET", game.dataset.url + path, { source: game, target, swap: "innerHTML", ...options });

/** Send a rerender that is dropped if a command is queued, whose reply will replace it. */
export const poll = (path, options) =>
  rerender(path, {}, { isNeedless: () => commands().length > 0, ...options });

/** Ask for the board as it is, unless such a request is already waiting its turn. */
export function refresh() {
  if (![...queue].some((ctx) => ctx.isRefresh && !ctx.basis))
    rerender("/frames", {}, { isRefresh: true });
}

/** Return a function that runs `ask` again, never twice at once, and with a pause after each. */
export function keptFresh(ask, milliseconds = 0) {
  let [isAsking, isStale] = [false, false];
  return async () => {
    isStale = true;
    if (isAsking) return;
    for (isAsking = true; isStale; ) {
      isStale = false;
      await ask();
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
    }
    isAsking = false;
  };
}

function onScreen() {
  return { edit: player.shown.board.edit, generation: String(player.shown.generation) };
}

/** Listeners may add to `ctx.viewer`, or change it. */
export const onSend = (listener) => game.addEventListener("send", ({ detail }) => listener(detail));

// htmx sends every field inside a request's source, which here would be the whole page's.
addEventListener(
  "htmx:config:request",
  ({ target, detail: { ctx } }) => {
    if (target !== game) return;
    for (const name of [...ctx.request.body.keys()])
      if (!(name in (ctx.values ?? {}))) ctx.request.body.delete(name);
  },
  true,
);

game.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  const marked = target.closest("[data-kind]")?.dataset.kind;
  ctx.kind ??= ctx.request.method === "GET" ? "read" : (marked ?? "command");
  ctx.pressed = target;
  // A request that is queued behind a command acts on that command's result.
  if (ctx.kind !== "rerender" && !commands().length) ctx.seen ??= onScreen();
  if (target.closest("[hx-sync]")) return; // it has a queue of its own
  // htmx looks for the queue again when the request's turn comes; a button may be gone by then.
  ctx.sourceElement = game;
  queue.add(ctx);
  if (ctx.kind === "command") {
    ctx.viewer ??= { page, command: ++numbered };
    player.hold(ctx);
  }
  game.dispatchEvent(new Event("queue"));
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (!ctx.kind) return;
  // Update the fields of a selection or stamp, which an earlier reply may have turned or moved.
  for (const [name, value] of Object.entries(ctx.subject?.fields ?? {}))
    ctx.request.body.set(name, value);
  ctx.seen ??= onScreen();
  ctx.basis = ctx.goesOn ? player.last : player.shown;
  const [view, shape] = [ctx.basis.layout.view, shapeOf(ctx.basis)];
  ctx.viewer = { page, screen: screenSize(), view, shape, ...ctx.seen, ...ctx.viewer };
  if (palette.key) ctx.viewer.legend = palette.key;
  if (darkTheme.matches) ctx.viewer.dark = 1;
  if (ctx.kind !== "read") game.dispatchEvent(new CustomEvent("send", { detail: ctx }));
  ctx.request.headers["Lifeboard-Viewer"] = String(new URLSearchParams(ctx.viewer));
  game.dispatchEvent(new Event("queue"));
});

// Captured, so that the frames are on the screen before anyone hears that the request is over.
document.addEventListener(
  "htmx:finally:request",
  ({ detail: { ctx } }) => {
    if (!queue.delete(ctx)) return;
    loadReel(ctx);
    player.release(ctx);
    game.dispatchEvent(new Event("queue"));
  },
  true,
);

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status === 409) refresh();
});

onReel(({ ctx, pageEvent }) => {
  if (pageEvent === "stale") for (const next of commands()) next.seen ??= ctx.seen;
});

// A link or a plain form cannot send headers, so the page's state goes in its URL.
for (const type of ["click", "auxclick", "contextmenu"])
  game.addEventListener(type, ({ target }) => {
    const way = target.closest("[data-as-seen]");
    if (!way) return;
    const viewer = new URLSearchParams({ page, view: player.shown.layout.view, ...onScreen() });
    const name = way.matches("form") ? "action" : "href";
    way[name] = new URL(`?${new URLSearchParams({ viewer })}`, way[name]);
  });
