// Put a library search or collision table's form in the address, so Back and a reload restore it.

import "./page.js";

const form = document.querySelector("[role=search], [data-in-address]");

form.addEventListener("htmx:before:request", () =>
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`),
);
