// Turns taps into a move. The server lists each legal move with its taps, so no rule is known here.
// It serves any page built on `games/_play.html`. Where no moves are listed, the board is only to be looked at.

import { ask, parsed } from "../site/live.js";

const byId = (id) => document.getElementById(id);
const SECONDS_A_DOUBLE_TAP = 0.6;
const isSending = () => document.querySelector(".stage [data-sending]");
let moves = [];
let picks = [];
let position = null;
let asked = 0;
let undoneAt = -Infinity;
let byKeyboard = false;

const startingWith = (path) => moves.filter(([, taps]) => path.every((tap, depth) => taps[depth] === tap));
const after = (path) => new Set(startingWith(path).map(([, taps]) => taps[path.length]));

function show() {
  const [first, offered] = [after([]), after(picks)];
  for (const element of document.querySelectorAll("[data-tap]")) {
    const { tap } = element.dataset;
    const usable = offered.has(tap) || first.has(tap) || picks.includes(tap);
    element.classList.toggle("offered", offered.has(tap));
    element.classList.toggle("picked", picks.includes(tap));
    element.setAttribute("role", "button");
    element.setAttribute("aria-pressed", picks.includes(tap));
    element.setAttribute("aria-disabled", !usable);
    if (usable || element instanceof HTMLElement) element.tabIndex = usable ? 0 : -1;
    else element.removeAttribute("tabindex");
  }
  const back = document.querySelector("[data-untap]");
  if (back) back.hidden = !picks.length || !document.querySelector(".choice.offered");
  if (byKeyboard) (document.querySelector(".leg-end[open] summary") ?? document.querySelector(".offered") ?? byId("finish"))?.focus({ preventScroll: true });
}

// Picks outlive an update that brings no move.
function load() {
  const listed = byId("taps")?.textContent ?? "{}";
  const now = document.querySelector(".stage")?.dataset.position + listed;
  moves = Object.entries(JSON.parse(listed));
  if (position !== now) [picks, asked] = [[], asked + 1];
  position = now;
  show();
}

function send(move) {
  byId("tapped").value = move;
  byId("turn-form").requestSubmit(byId("tapped"));
}

// A tap carries on from the picks so far, or replaces one of them. Tapping a pick again drops it.
function tap(name) {
  asked += 1;
  explain(null);
  for (let depth = picks.length; depth >= 0; depth--) {
    const kept = picks.slice(0, depth);
    if (!after(kept).has(name)) continue;
    picks = picks[depth] === name ? kept : [...kept, name];
    const made = startingWith(picks).find(([, taps]) => taps.length === picks.length);
    show();
    if (made) send(made[0]);
    return;
  }
  if (moves.length) askWhyBarred([...picks, name]);
}

async function askWhyBarred(taps) {
  const number = asked;
  const query = new URLSearchParams(taps.map((name) => ["tap", name]));
  const answer = await ask(`${document.querySelector(".stage").dataset.live}&${query}`, "refresh").catch(() => null);
  if (answer && number === asked) explain(parsed(answer.text).getElementById("why"));
}

function explain(why) {
  const places = why?.dataset.places?.split(" ") ?? [];
  byId("why")?.replaceChildren(why?.textContent ?? "");
  for (const element of document.querySelectorAll("[data-tap]")) {
    element.classList.toggle("culprit", places.includes(element.dataset.tap));
  }
}

function untap() {
  picks.pop();
  show();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-tap], [data-untap]");
  if (!target || isSending()) return;
  if ("tap" in target.dataset) tap(target.dataset.tap);
  else untap();
});

// One change at a time. And on a quick network the second tap of a double tap would undo another move.
document.body.addEventListener("submit", (event) => {
  if (!event.target.closest(".stage")) return;
  const isUndo = event.submitter?.id === "undo";
  const isDouble = isUndo && performance.now() - undoneAt < SECONDS_A_DOUBLE_TAP * 1000;
  if (isDouble || isSending()) event.preventDefault();
  else if (isUndo) undoneAt = performance.now();
});

document.addEventListener("pointerdown", () => (byKeyboard = false));

document.addEventListener("keydown", (event) => {
  const name = event.target.dataset?.tap;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (isSending()) return;
  byKeyboard = name !== undefined || "untap" in event.target.dataset;
  if (event.key === "Escape") untap();
  else if (name === undefined) return;
  else if (event.key === "Enter" || event.key === " ") tap(name);
  else if (step) {
    const offered = [...document.querySelectorAll(".offered")];
    offered.at((offered.indexOf(event.target) + step) % offered.length)?.focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("live:updated", () => {
  load();
  byId("announcer")?.replaceChildren(["told", "turn"].map((id) => byId(id)?.textContent ?? "").join(" "));
});

document.addEventListener("live:answered", () => {
  picks = [];
  show();
});

load();
