// Lessons: grids of tick boxes that take one Tab stop, and forms that post their latest state.

import "./page.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function keepOneTabStop(grid) {
  const boxes = [...grid.querySelectorAll("input")];
  const stop = boxes.find((box) => box === document.activeElement) ?? boxes[0];
  for (const box of boxes) box.tabIndex = box === stop ? 0 : -1;
}

document.querySelectorAll(".ticks").forEach(keepOneTabStop);

document.addEventListener("keydown", (event) => {
  const grid = event.target.closest(".ticks");
  if (!grid) return;
  if (event.key === "Enter") {
    event.preventDefault();
    event.target.click();
  } else if (STEPS[event.key]) {
    event.preventDefault();
    const [dx, dy] = STEPS[event.key];
    const cell = event.target.closest("td");
    grid.rows[cell.parentElement.rowIndex + dy]?.cells[cell.cellIndex + dx]?.firstChild.focus();
    keepOneTabStop(grid);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

// A press that waited in the queue must act on what the reply before it left in the form.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { form, body } = ctx.request;
  const action = body.get("action");
  ctx.request.body = new URLSearchParams(new FormData(form));
  if (action) ctx.request.body.set("action", action);
  ctx.repeatable = action !== "edit";
});

// Morphing updates a tick box's attribute, which stops counting once the box has been clicked.
document.addEventListener("htmx:after:settle", ({ target }) => {
  for (const box of target.querySelectorAll(".ticks input")) box.checked = box.defaultChecked;
  target.querySelectorAll(".ticks").forEach(keepOneTabStop);
});
