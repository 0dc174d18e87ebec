// The lanes of spaceships. The server draws them in cells, and they are laid over the sheet.

import { $, notify } from "../notices.js";
import { options } from "./options.js";
import { keptFresh, post, read } from "./requests.js";
import { boxText, cover, game, onFrame, parseBox, sheet, sheetBox } from "./sheet.js";
import { currentGhostBox } from "./stamp.js";

const REST_MILLISECONDS = 400;

const [ofBoard, ofGhost] = $("lanes").children;
let held = null; // the ghost's text

function lay(layer, box) {
  const drawing = layer.querySelector("g");
  if (!drawing) return;
  const { x, y } = box ?? parseBox(drawing.parentElement.dataset.box);
  const [corner, scale] = [sheetBox(), sheet.size / 2 ** Number(sheet.level)];
  drawing.setAttribute("transform", `scale(${scale}) translate(${x - corner.x} ${y - corner.y})`);
}

function draw() {
  $("lanes").hidden = !options.lanes;
  if (!options.lanes) return;
  cover($("lanes"), sheetBox());
  lay(ofBoard);
  lay(ofGhost, currentGhostBox());
}

let excused;

const askOfBoard = keptFresh(async () => {
  if (!options.lanes) return;
  await read("/lanes", ofBoard, { source: ofBoard, values: { box: boxText(sheetBox()) } });
  draw();
  const excuse = ofBoard.firstElementChild?.dataset.excuse;
  if (excuse && excuse !== excused) notify(excuse);
  excused = excuse;
}, REST_MILLISECONDS);

const askOfGhost = keptFresh(async () => {
  if (!options.lanes || !held) return;
  const text = held;
  const where = { source: ofGhost, target: ofGhost, swap: "innerHTML" };
  await post("/lanes", { text }, { kind: "read", ...where });
  if (text !== held) ofGhost.replaceChildren();
  draw();
});

function renew() {
  excused = undefined;
  for (const layer of [ofBoard, ofGhost]) layer.replaceChildren();
  draw();
  askOfBoard();
  askOfGhost();
}

game.addEventListener("options", renew);
if (options.lanes) addEventListener("load", renew);

game.addEventListener("ghost", ({ detail }) => {
  if (detail?.text !== held) {
    held = detail?.text;
    ofGhost.replaceChildren();
    askOfGhost();
  }
  draw();
});

onFrame(({ hasMoved, hasChanged }) => {
  if (!options.lanes) return;
  if (hasMoved) draw();
  if (hasMoved || hasChanged) askOfBoard();
});
