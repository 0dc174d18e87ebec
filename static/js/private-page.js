// Leave a private page once another visitor uses this browser, even in another tab or after Back.

const { content: visitor, dataset } = document.querySelector("meta[name=visitor]");
const tabs = new BroadcastChannel(dataset.home);

tabs.onmessage = ({ data }) => data === visitor || location.replace(dataset.home);
tabs.postMessage(visitor);

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});
