// Copying text: a button's own (data-copy-text), or the reply to its request (data-copy).

import { $, notify } from "./notices.js";

/** Plain HTTP has no navigator.clipboard, so the text goes through a field. */
function copyThroughField(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    className: "unseen",
  });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

async function copy(text, source) {
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  const copied = written || copyThroughField(text);
  notify($("phrases").dataset[copied ? "copied" : "notCopied"], { refused: !copied });
  if (copied) source.dispatchEvent(new CustomEvent("copied", { detail: text, bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy-text]");
  if (button) copy(button.dataset.copyText, button);
});

document.addEventListener("htmx:after:request", (event) => {
  const { sourceElement, response, text } = event.detail.ctx;
  if (sourceElement.matches("[data-copy]") && response.status === 200) {
    event.preventDefault();
    copy(text, sourceElement);
  }
});
