// The lasting table (or picture) and the frames that change it. No rule of Life is known here.
//
// Cells are {x, y} and boxes {x, y, width, height}, in BigInt: the plane has no edge.

import { $ } from "../notices.js";

export const game = $("game");
export const stage = $("stage");

/** What is on the sheet. A dot is a cell of the table, or 2 ** halvings cells of a picture. */
export const sheet = { x: 0n, y: 0n, columns: 0, rows: 0, halvings: 0n, size: 1, cells: [] };

let table = null;
let status = null;
const pending = new Set(); // strokes that are shown, but that the server has yet to answer

export const frameData = () => status.dataset;

export function parseBox(text) {
  const [x, y, width, height] = text.trim().split(" ").map(BigInt);
  return { x, y, width, height };
}

export const boxText = ({ x, y, width, height }) => `${x} ${y} ${width} ${height}`;

export function boxHolds(box, { x, y }) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/** The cells that the sheet covers. */
export function sheetBox() {
  const [x, y, width, height] = [sheet.x, sheet.y, sheet.columns, sheet.rows].map(
    (n) => BigInt(n) << sheet.halvings,
  );
  return { x, y, width, height };
}

export function tdOf({ x, y }) {
  if (!boxHolds(sheetBox(), { x, y })) return undefined;
  return sheet.cells[Number(y - sheet.y) * sheet.columns + Number(x - sheet.x)];
}

export function cellOf(td) {
  return { x: sheet.x + BigInt(td.cellIndex), y: sheet.y + BigInt(td.parentElement.rowIndex) };
}

/** The cell at a point of the browser's window, whether or not the sheet reaches that far. */
export function cellAt({ clientX, clientY }) {
  const { left, top, width } = $("sheet").getBoundingClientRect();
  const dots = (pixels) => BigInt(Math.floor((pixels * sheet.columns) / width));
  return {
    x: (sheet.x + dots(clientX - left)) << sheet.halvings,
    y: (sheet.y + dots(clientY - top)) << sheet.halvings,
  };
}

/** Lay an element over a box of cells. */
export function cover(element, box) {
  const far = 100_000n; // dots; browsers lose precision beyond
  const pixels = (cell, origin) => {
    const dots = (cell >> sheet.halvings) - origin;
    return Number(dots < -far ? -far : dots > far ? far : dots) * sheet.size;
  };
  const [left, top] = [pixels(box.x, sheet.x), pixels(box.y, sheet.y)];
  const right = pixels(box.x + box.width - 1n, sheet.x) + sheet.size;
  const bottom = pixels(box.y + box.height - 1n, sheet.y) + sheet.size;
  place(element, sheet.left + left, sheet.top + top, right - left, bottom - top);
}

function place(element, left, top, width, height) {
  Object.assign(element.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

/** Show a stroke's cells now, and over every frame until it is released. */
export function hold(stroke) {
  pending.add(stroke);
  for (const cell of stroke.cells) tdOf(cell)?.classList.toggle("alive", stroke.alive);
}

export const release = (stroke) => pending.delete(stroke);

/** What the table really shows, a bit a cell. The server answers with the difference. */
function shown() {
  if (!table) return "picture";
  if (table.matches(".plain")) return "";
  const bits = new Uint8Array(Math.ceil(sheet.cells.length / 8));
  sheet.cells.forEach((td, index) => {
    if (td.className.includes("alive")) bits[index >> 3] |= 1 << (index & 7);
  });
  const isWhole =
    table.isConnected && table.getElementsByTagName("td").length === sheet.cells.length;
  return isWhole ? `${sheet.columns}x${sheet.rows} ${btoa(String.fromCharCode(...bits))}` : "";
}

export const screenSize = () =>
  `${Math.max(stage.clientWidth, 1)}x${Math.max(stage.clientHeight, 1)}`;

function switchCells(indexes, alive) {
  const cells = indexes ? indexes.split(" ").map((index) => sheet.cells[index]) : [];
  for (const td of cells) td.className = alive ? "alive" : "";
  return cells;
}

function arrange(data) {
  const box = parseBox(data.box);
  const [halvings, size, left, top] = data.place.split(" ").map(Number);
  Object.assign(sheet, {
    x: box.x,
    y: box.y,
    columns: Number(box.width),
    rows: Number(box.height),
  });
  Object.assign(sheet, { halvings: BigInt(halvings), size, left, top });
  for (const layer of [$("sheet"), $("lines")])
    place(layer, left, top, sheet.columns * size, sheet.rows * size);
  $("lines").style.backgroundSize = `${size}px ${size}px`;
  $("lines").classList.toggle("ruled", Boolean(table) && size >= 7);
  $("lines").classList.toggle("bounded", "edges" in data);
}

function applyFrame() {
  const before = status?.dataset ?? {};
  status = $("status");
  const data = status.dataset;
  const isNewSheet = table !== $("board");
  if (isNewSheet) {
    table = $("board");
    sheet.cells = [...(table?.querySelectorAll("td") ?? [])];
  }
  const hasMoved =
    isNewSheet ||
    data.box !== before.box ||
    data.place !== before.place ||
    data.edges !== before.edges;
  if (hasMoved) arrange(data);
  if (data.picture) $("picture").src = data.picture;
  const [born, died] = [switchCells(data.born, true), switchCells(data.died, false)];
  pending.forEach(hold);
  const hasChanged = data.moment !== before.moment;
  game.dispatchEvent(
    new CustomEvent("frame", { detail: { data, before, hasMoved, hasChanged, born, died } }),
  );
}

export const onFrame = (listener) =>
  game.addEventListener("frame", ({ detail }) => listener(detail));

/** Requests aimed at the game as a whole are the ones that frames answer. */
export const wantsFrame = (ctx) => ctx.target === game;

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (wantsFrame(ctx))
    Object.assign(ctx.request.headers, {
      "Lifeboard-Shown": shown(),
      "Lifeboard-Screen": screenSize(),
    });
});

document.addEventListener("htmx:after:swap", () => {
  if ($("status") !== status) applyFrame();
});

applyFrame();
stage.classList.add("arranged");
