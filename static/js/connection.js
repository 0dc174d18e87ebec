// Every request outlasts a lost connection or a busy server: it waits, and the queue behind it too.

import { $, notify } from "./notices.js";

const RETRY_MILLISECONDS = 1000;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));

/** Null when the server was not reached. A proxy in front of it says so with 502 or 504. */
async function attempt(url, request) {
  try {
    const response = await fetch(url, request);
    return [502, 504].includes(response.status) ? null : response;
  } catch (error) {
    if (request?.signal.aborted) throw error;
    return null;
  }
}

async function reconnect() {
  $("unreachable").hidden = false;
  do await pause();
  while (!(await attempt($("unreachable").dataset.check)));
  $("unreachable").hidden = true;
}

async function patiently(ctx, url, request) {
  for (;;) {
    const response = await attempt(url, request);
    $("unavailable").hidden = response?.status !== 503;
    if (response?.headers.has("Retry-After")) {
      await pause(); // nothing was done, so it is safe to ask again
    } else if (response) {
      return response;
    } else {
      await reconnect();
      // It may have landed before the line broke, and an Undo must not happen twice.
      if (!ctx.repeatable && request.method !== "GET") {
        ctx.lost = true;
        return new Response(null, { status: 204 });
      }
    }
  }
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.fetch = (url, request) => patiently(ctx, url, request);
});

// The app's own refusals carry their message. This is for those of a proxy or the server proper.
document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  if (response.status >= 400 && !text.includes("<hx-partial")) {
    event.preventDefault();
    notify(`${$("phrases").dataset.failed} (${response.status})`, { refused: true });
  }
});
