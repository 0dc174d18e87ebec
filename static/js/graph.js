// Read a value off the population graph. A hidden slider serves the keyboard and screen readers.

import { fill } from "./notices.js";

const pointsOf = (graph) => Array.from(graph.querySelector("polyline").points);

function show(graph, index) {
  const [generation, population] = graph.dataset.values.split("|")[index].split(";");
  const reading = fill(graph.dataset.phrase, { generation, population });
  const { x, y } = pointsOf(graph)[index];
  const [slider, dot] = graph.querySelectorAll("input, circle");
  slider.value = index;
  slider.setAttribute("aria-valuetext", reading);
  dot.setAttribute("cx", x);
  dot.setAttribute("cy", y);
  graph.querySelector("[data-reading]").textContent = reading;
}

for (const type of ["pointerdown", "pointermove"])
  document.addEventListener(type, ({ target, clientX }) => {
    const plot = target.closest?.(".graph svg");
    if (!plot) return;
    const graph = plot.closest(".graph");
    const { x } = new DOMPoint(clientX).matrixTransform(plot.getScreenCTM().inverse());
    const distances = pointsOf(graph).map((point) => Math.abs(point.x - x));
    show(graph, distances.indexOf(Math.min(...distances)));
  });

document.addEventListener("input", ({ target }) => {
  if (target.matches(".graph input")) show(target.closest(".graph"), Number(target.value));
});
