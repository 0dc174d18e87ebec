// Match shortcuts by event.code, so that they work on any layout. Buttons list theirs in data-key.

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function chord(event) {
  if (event.key === "?") return "?";
  return (
    (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "") + event.code
  );
}

export const buttonFor = (keys) =>
  [...document.querySelectorAll(`[data-key~="${keys}"]`)].find(
    (button) => button.getClientRects().length,
  );
