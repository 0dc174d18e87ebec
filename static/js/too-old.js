// Show a warning in browsers older than those listed in scripts/floor/package.json. This is a
// classic ES5 script, as such a browser may run nothing newer.

function supports(condition) {
  return "CSS" in window && "supports" in CSS && CSS.supports(condition);
}

// Each test is of something that came with that version, and to the other two later or never.
if (
  !(
    supports("(height: 1lh)") || // Chrome 109
    "toSorted" in [] || // Firefox 115
    supports("(-webkit-hyphens: auto) and selector(:modal)") // Safari 15.6
  )
)
  document.getElementById("too-old").removeAttribute("hidden");
