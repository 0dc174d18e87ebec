// What every page does.

import "./connection.js";
import "./copying.js";
import "./graph.js";
import "./language.js";
import "./once.js";

document.querySelector("[data-print]")?.addEventListener("click", () => print());
