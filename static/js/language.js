// After a change of language, return to the page's present address and restore what was typed.

const KEY = "lifeboard-typed";

const here = () => location.pathname + location.search;

/** Return the fields of plain forms. An htmx form keeps its state in the address or the server. */
function fields() {
  const all = document.querySelectorAll("main form :is(input, textarea, select)[name]");
  const isPlain = ({ form }) => !form.matches("[hx-get], [hx-post]");
  return [...all].filter((field) => isPlain(field) && !/hidden|password|file/.test(field.type));
}

const isTick = (field) => /checkbox|radio/.test(field.type);
const stateOf = (field) => (isTick(field) ? field.checked : field.value);

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const usual = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
  return field.value !== usual?.value;
}

function keyOf(field) {
  return [field.form.getAttribute("action"), field.name, isTick(field) && field.value].join(" ");
}

/** Store the changed fields, or all of them if the server filled them in after a refused post. */
function keepTyped(address, wasPosted) {
  const changed = fields().filter((field) => wasPosted || isChanged(field));
  const typed = Object.fromEntries(changed.map((field) => [keyOf(field), stateOf(field)]));
  if (changed.length) sessionStorage.setItem(KEY, JSON.stringify({ address, typed }));
}

function restoreTyped() {
  const { address, typed } = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  sessionStorage.removeItem(KEY);
  if (address !== here()) return;
  for (const field of fields().filter((each) => keyOf(each) in typed)) {
    field[isTick(field) ? "checked" : "value"] = typed[keyOf(field)];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function unlessStorageIsBlocked(action) {
  try {
    action();
  } catch {
    // The page then comes back without what was typed.
  }
}

document.addEventListener("submit", ({ target }) => {
  if (!target.matches("form.language")) return;
  const { back } = target.elements;
  if ("follows" in back.dataset) back.value = here() + location.hash;
  unlessStorageIsBlocked(() =>
    keepTyped(back.value.split("#")[0], back.dataset.follows === "POST"),
  );
});

// Wait until the page's other scripts have added their input listeners.
addEventListener("DOMContentLoaded", () => unlessStorageIsBlocked(restoreTyped));
