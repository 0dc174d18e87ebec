// A pupil's screen does as the teacher says (templates/classes/pupil/news.html).

import { $ } from "./notices.js";

const cover = $("cover");
const news = $("news");
let dismissed = ""; // the projection that the pupil has put away

const said = () => news.firstElementChild.dataset;

function obey() {
  const { paused, projected } = said();
  if (!projected) dismissed = "";
  if (paused) document.dispatchEvent(new Event("class-paused"));
  const isCovered = Boolean(paused || (projected && projected !== dismissed));
  $("see-projected").hidden = !projected;
  if (isCovered && !cover.open) cover.showModal();
  if (!isCovered && cover.open) cover.close();
}

// Escape closes any dialog, so a pause opens it again.
cover.addEventListener("close", () => {
  if (!said().paused) dismissed = said().projected ?? "";
  obey();
});
cover.addEventListener("cancel", (event) => said().paused && event.preventDefault());
cover.addEventListener("click", ({ target }) => target.closest("#uncover") && cover.close());

$("see-projected").addEventListener("click", () => {
  dismissed = "";
  obey();
});

// The board's shortcuts listen on the whole page.
for (const type of ["keydown", "paste"])
  addEventListener(type, (event) => cover.open && event.stopPropagation(), true);

news.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status === 404) location.replace(cover.dataset.home);
  if (ctx.response?.status === 200) obey();
});

obey();
