// Turns taps into a move. The server lists each legal move with its taps, so no rule is known here.

const byId = (id) => document.getElementById(id);
let moves = [];
let picks = [];
let sending = false;
let byKeyboard = false;
let byTyping = false;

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
  if (byKeyboard) (document.querySelector(".offered") ?? byId("finish"))?.focus({ preventScroll: true });
}

function load() {
  moves = Object.entries(JSON.parse(byId("taps").textContent));
  picks = [];
  sending = false;
  show();
}

function send(move) {
  sending = true;
  byId("recorder").classList.add("sending");
  const request = { source: "#move-form", values: { move } };
  htmx.ajax("POST", byId("move-form").getAttribute("action"), request).catch(() => {}); // see htmx:afterRequest
}

// A tap carries on from the picks so far, or replaces one of them. Tapping a pick again drops it.
function tap(name) {
  for (let depth = picks.length; depth >= 0; depth--) {
    const kept = picks.slice(0, depth);
    if (!after(kept).has(name)) continue;
    picks = picks[depth] === name ? kept : [...kept, name];
    const made = startingWith(picks).find(([, taps]) => taps.length === picks.length);
    show();
    if (made) send(made[0]);
    return;
  }
}

function untap() {
  picks.pop();
  show();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-tap], [data-untap], [data-move]");
  if (!target || sending) return;
  const { dataset } = target;
  if ("tap" in dataset) tap(dataset.tap);
  else if ("untap" in dataset) untap();
  else if (confirm(dataset.question)) send(dataset.move);
});

document.addEventListener("pointerdown", () => (byKeyboard = byTyping = false));

document.addEventListener("keydown", (event) => {
  const name = event.target.dataset?.tap;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (sending) return;
  byKeyboard = name !== undefined || "untap" in event.target.dataset;
  byTyping = event.target.name === "move";
  if (event.key === "Escape") untap();
  else if (name === undefined) return;
  else if (event.key === "Enter" || event.key === " ") tap(name);
  else if (step) {
    const offered = [...document.querySelectorAll(".offered")];
    offered.at((offered.indexOf(event.target) + step) % offered.length)?.focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A whole page comes back when this phone is signed out, and an error when the recording has gone.
  const { status, responseText } = detail.xhr;
  if ([403, 404].includes(status) || responseText.includes("<html")) {
    detail.shouldSwap = false;
    if (status < 405) location.reload();
  }
});

document.addEventListener("htmx:afterSwap", () => {
  load();
  if (byTyping) byId("move-form")?.elements.move.focus();
  byId("not-saved").hidden = true;
  byId("announcer").textContent = byId("turn").textContent;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post" || detail.successful) return;
  byId("not-saved").hidden = false;
  byId("recorder").classList.remove("sending");
  load();
});

load();
