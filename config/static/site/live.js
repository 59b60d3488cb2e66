// Keeps a page current. `clubs/live.py` is the other half.
//
// A live fragment has an id, and these attributes:
//   data-live   its address, or nothing for the page's own
//   data-stamp  what the server's poll judges it by
//   data-lasts  the seconds after which it is fetched again whatever its stamp says
//   data-every  the seconds between polls, if fewer than four
//   data-leads  if it gives way to a page that is to be seen from its top

import { morph } from "./morph.js";

const USUAL_SECONDS = 4;
const SECONDS_TO_ANSWER = 15;
const SECONDS_TO_READ = { good: 3, warn: 15, bad: 15 };
const byId = (id) => document.getElementById(id);
const fragments = () => [...document.querySelectorAll("[data-live]")];
const drawnAt = new WeakMap();
let writes = 0;
let writtenAt = 0;
let isPolling = false;
let timer = 0;

// What is fetched into a page is in its language, whatever another tab has chosen since.
export const SAME_LANGUAGE = { "Gamut-Language": document.documentElement.lang };

// A busy server takes last what `canWait`: see `config/queueing.py`.
export async function ask(address, purpose, { canWait, seconds = SECONDS_TO_ANSWER, controller = new AbortController(), ...options } = {}) {
  const timeout = setTimeout(() => controller.abort(), seconds * 1000);
  try {
    const headers = { ...SAME_LANGUAGE, "Gamut-Live": purpose, ...(canWait && { "Gamut-Can-Wait": "1" }) };
    const response = await fetch(address, { headers, cache: "no-store", signal: controller.signal, ...options });
    if ([502, 504].includes(response.status)) throw new Error("The proxy cannot reach the server.");
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timeout);
  }
}

export const parsed = (text) => new DOMParser().parseFromString(text, "text/html");

// An answer that set out before a write must not be shown after it, and nor must an earlier message.
export function noteWrite() {
  byId("messages").replaceChildren();
  writes += 1;
  writtenAt = performance.now();
}

// A message about an earlier state must not stand above a newer one, once there has been time to read it.
function retireMessages() {
  for (const [kind, seconds] of Object.entries(SECONDS_TO_READ)) {
    const old = byId("messages").querySelectorAll(`.${kind}`);
    setTimeout(() => old.forEach((message) => message.remove()), writtenAt + seconds * 1000 - performance.now());
  }
}

export async function refresh(fragment, { sent = null, canWait = false } = {}) {
  const before = writes;
  const { response, text } = await ask(fragment.dataset.live || location.href, "refresh", { canWait });
  if (response.status >= 500) throw new Error(response.statusText);
  if (before !== writes || !fragment.isConnected || (!sent && document.querySelector("[data-sending]"))) return;
  const page = parsed(text);
  const [fresh, who] = [page.getElementById(fragment.id), page.getElementById("who")];
  if (!fresh && "leads" in fragment.dataset) scrollTo(0, 0); // a reload keeps the place
  // The link was revoked, or the table taken back: the whole page says which.
  if (!fresh || (who && who.dataset.who !== byId("who").dataset.who)) return location.reload();
  if (who && who.lang !== byId("who").lang) return location.reload(); // the club chose another for its projector
  if (who) byId("who").replaceWith(who);
  if (page.title) document.title = page.title;
  if (fresh.dataset.stamp !== fragment.dataset.stamp) retireMessages();
  morph(fragment, fresh, sent);
  drawnAt.set(fragment, performance.now());
}

async function outdated(canWait) {
  const stamps = fragments().flatMap(({ dataset }) => (dataset.stamp ? [["seen", dataset.stamp]] : []));
  const address = `${document.body.dataset.poll}?${new URLSearchParams(stamps)}`;
  const answer = stamps.length && (await ask(address, "poll", { canWait }));
  const stale = answer ? JSON.parse(answer.text).stale : [];
  const isOld = (each) => performance.now() - (drawnAt.get(each) ?? 0) > each.dataset.lasts * 1000;
  const found = fragments().filter((each) => stale.includes(each.dataset.stamp) || isOld(each));
  return found.filter((inner) => !found.some((outer) => outer !== inner && outer.contains(inner)));
}

export async function poll({ byTheClock = false } = {}) {
  if (isPolling || !fragments().length) return;
  clearTimeout(timer);
  const start = performance.now();
  // The desk and a recorder, which poll more often, are few and are being worked at.
  const canWait = byTheClock && interval() === USUAL_SECONDS * 1000;
  isPolling = true;
  try {
    const stale = document.hidden ? [] : await outdated(canWait);
    await Promise.all(stale.map((fragment) => refresh(fragment, { canWait })));
    byId("offline").hidden = true;
  } catch {
    byId("offline").hidden = false; // a page that cannot ask must not look current
  }
  isPolling = false;
  timer = setTimeout(poll, start + interval() - performance.now(), { byTheClock: true });
}

const interval = () => 1000 * Math.min(USUAL_SECONDS, ...fragments().map(({ dataset }) => dataset.every ?? USUAL_SECONDS));

document.addEventListener("visibilitychange", () => poll());
addEventListener("online", () => poll());
// The Back button may bring a page from a cache.
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
addEventListener("pageshow", ({ persisted }) => (persisted || cameBack) && poll());
timer = setTimeout(poll, interval(), { byTheClock: true });
