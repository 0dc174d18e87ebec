// A page that shows one visitor's things does not outstay them, in another tab or behind Back.

const { content: visitor, dataset } = document.querySelector("meta[name=visitor]");
const tabs = new BroadcastChannel(dataset.home);

tabs.onmessage = ({ data }) => data === visitor || location.replace(dataset.home);
tabs.postMessage(visitor);

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});
