// The names under which the board's page keeps things in localStorage.

export const OPTIONS = "lifeboard-options";
export const STAMPS = "lifeboard-stamps";
export const OUTBOX = "lifeboard-outbox";

/** How the names of a board's unsent commands begin. */
export const outboxOf = (url) => `${OUTBOX} ${url} `;
