// Draw a stroke: its cells change on the page at once, and go to the server as one request.

import { succeeded } from "../connection.js";
import { chosenState } from "./palette.js";
import { post, refresh } from "./requests.js";
import { hold, release, sheet, stateOf, tdOf } from "./sheet.js";

/** Every cell on the way from one to another, so that a quick drag leaves no gaps. */
function* line(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  // On slanted rows, cells on the rising diagonal do not touch.
  const steps = Math.max(Math.abs(dx), Math.abs(dy), sheet.slant && Math.abs(dx - dy), 1);
  for (let step = 0; step <= steps; step++) {
    const along = (distance) => BigInt(Math.round((distance * step) / steps));
    yield { x: from.x + along(dx), y: from.y + along(dy) };
  }
}

/** Begin a stroke. It erases if its first cell is already in the chosen state. */
export function beginStroke(start) {
  const chosen = chosenState();
  const stroke = { state: stateOf(start) === (chosen ?? 1) ? 0 : (chosen ?? 1), cells: [] };
  const seen = new Set();
  let last = start;

  function reach(end) {
    for (const cell of line(last, end)) {
      if (!tdOf(cell) || seen.has(`${cell.x},${cell.y}`)) continue;
      seen.add(`${cell.x},${cell.y}`);
      stroke.cells.push(cell);
    }
    last = end;
    hold(stroke);
  }

  async function send() {
    const paint = { [chosen === null ? "alive" : "state"]: stroke.state };
    const request =
      seen.size === 1 && chosen === null
        ? post("/toggle", { ...start, ...paint })
        : post("/draw", { cells: [...seen].join(" "), ...paint });
    if (!succeeded(await request)) refresh();
    release(stroke);
  }

  reach(start);
  return { reach, send, takeBack: () => release(stroke) };
}

export const toggle = (cell) => beginStroke(cell).send();
