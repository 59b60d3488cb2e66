// Steps through a record without loading the page again. Every control is also a plain link.

import { SAME_LANGUAGE } from "../site/live.js";

const byId = (id) => document.getElementById(id);
const replay = byId("replay");
const last = Number(replay.dataset.last);
let at = Number(replay.dataset.stop);
let view = replay.dataset.viewer;
const frames = new Map();
const steps = { Home: () => 0, ArrowLeft: () => at - 1, ArrowRight: () => at + 1, End: () => last };

const within = (stop) => Math.max(0, Math.min(last, stop));
// The preview of a mend is named in the query, and every step keeps to it.
const asked = [...new URLSearchParams(location.search)];
const mend = asked.filter(([name]) => ["revision", "leg", "move", "text"].includes(name));
const address = (stop) => `?${new URLSearchParams([...mend, ["at", within(stop)], ...(view ? [["view", view]] : [])])}`;

function frame(query) {
  if (!frames.has(query)) {
    const text = fetch(replay.dataset.frames + query, { headers: SAME_LANGUAGE }).then((response) => {
      if (!response.ok) throw new Error(response.statusText);
      return response.text();
    });
    text.catch(() => frames.delete(query));
    frames.set(query, text);
  }
  return frames.get(query);
}

function markStop() {
  for (const link of replay.querySelectorAll("[data-at]")) {
    link.setAttribute("aria-current", Number(link.dataset.at) === at);
  }
  for (const link of replay.querySelectorAll("[data-step]")) link.href = address(steps[link.dataset.step]());
  byId("permalink").href = `${address(at)}#replay`;
  const list = replay.querySelector(".moves");
  const current = list.querySelector("[aria-current=true]");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

async function go(stop) {
  at = within(stop);
  const query = address(at);
  markStop();
  const markup = await frame(query).catch(() => null);
  if (query !== address(at)) return;
  byId("offline").hidden = markup !== null;
  if (markup === null) return;
  byId("frame").innerHTML = markup;
  byId("announcer").textContent = byId("caption").textContent;
  history.replaceState(null, "", byId("permalink").href);
  for (const neighbour of [at + 1, at - 1]) frame(address(neighbour));
}

// On a small screen the heading pushes the board or the pieces off it.
function bringIntoView() {
  const boxes = [...replay.querySelectorAll(".position, .caption, .hand")].map((part) => part.getBoundingClientRect());
  if (boxes.some(({ top, bottom }) => top < -1 || bottom > innerHeight)) replay.scrollIntoView();
}

replay.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-at], [data-step], [data-view]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { dataset } = link;
  view = dataset.view ?? view;
  await go(dataset.step ? steps[dataset.step]() : Number(dataset.at ?? at));
  if (!dataset.view) bringIntoView();
  if (dataset.view) replay.querySelector(`[data-view="${view}"]`).focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  if (!steps[event.key] || event.altKey || event.metaKey || event.target.closest("input, textarea, select")) return;
  event.preventDefault();
  go(steps[event.key]()).then(bringIntoView);
});

markStop();
