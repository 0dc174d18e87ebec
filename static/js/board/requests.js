// Posting to the board, through the same queue as the page's forms.

import { game, wantsFrame } from "./sheet.js";

/** Resolves with htmx's context once the reply is on the page. Options become part of that context. */
export function post(path, values = {}, options = {}) {
  return new Promise((settle) => {
    htmx.ajax("POST", game.dataset.url + path, {
      source: game,
      values,
      settle,
      repeatable: true,
      ...options,
    });
  });
}

export const succeeded = (ctx) => ctx.response?.status === 200;

let isRefreshQueued = false;

/** Ask for the board as it is, unless such a request is already waiting its turn. */
export function refresh() {
  if (isRefreshQueued) return;
  isRefreshQueued = true;
  post("/refresh", {}, { isRefresh: true });
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.isRefresh) isRefreshQueued = false;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  ctx.settle?.(ctx);
  if (ctx.lost && wantsFrame(ctx)) refresh();
});
