// A reply about a job (templates/parts/job.html) is dropped if something newer has taken the job's
// place on the page meanwhile.

document.addEventListener("htmx:after:request", (event) => {
  const source = event.detail.ctx.sourceElement;
  if (source.matches("[data-job]") && !source.isConnected) event.preventDefault();
});
