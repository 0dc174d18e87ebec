// Asking the server again and again whether something has changed (webapp/web/core/polling.py).

/**
 * Call `ask` regularly while the tab is visible. `interval` gives the milliseconds until the next
 * call. Returns a function that stops the polling.
 */
export function startPolling(ask, interval) {
  let timer = setTimeout(function turn() {
    timer = setTimeout(turn, interval());
    if (!document.hidden) ask();
  }, interval());
  return () => clearTimeout(timer);
}

// A form made by templates/parts/poll.html polls for as long as it is on the page.
const started = new WeakSet();

function startForms() {
  for (const form of document.querySelectorAll("[data-poll]")) {
    if (started.has(form)) continue;
    started.add(form);
    const ask = () => (form.isConnected ? form.dispatchEvent(new Event("poll")) : stop());
    const stop = startPolling(ask, () => Number(form.dataset.poll));
  }
}

startForms();
document.addEventListener("htmx:after:settle", startForms);

// A poll that got no reply is not sent again once the tab is hidden.
document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (target.matches("[data-poll]")) ctx.isNeedless = () => document.hidden;
});

// Polling ends when its subject has been deleted, so that the error is read out only once.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status !== 404 || !ctx.sourceElement.matches("[data-poll]")) return;
  for (const form of document.querySelectorAll("[data-poll]")) form.remove();
});
