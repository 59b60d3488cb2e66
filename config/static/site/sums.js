// Says how the scores being typed stand to their required sum. The server checks again, and has the last word.

const UNITS = 10_000; // scores have four decimals, and whole numbers add up exactly
const TONES = { right: "good", under: "bad", over: "bad", unreadable: "warn" };
const shown = (units, mark) => String(units / UNITS).replace(".", mark);
const inAscii = (typed) =>
  typed
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–ー▲△]/g, "-")
    .replaceAll("、", ",")
    .replaceAll("。", ".");

// As the server's `ScoreField` reads it: null for a blank, and NaN for what it would refuse.
function read(input, mark) {
  const text = inAscii(input?.value ?? "").replace(/\s/g, "").replace(/½$|^1\/2$/, ".5");
  if (text === "" || text === "-") return null;
  const isThousands = (mark === "," ? /[1-9].*\.\d\d0$/ : /[1-9].*,\d{3}$/).test(text);
  return isThousands || !/^[+-]?[\d.,]+$/.test(text) ? NaN : Math.round(Number(text.replace(",", ".")) * UNITS);
}

// `side` names the field of the side's score, and then those of its members' own.
function scoreOf(side, form, mark) {
  const [shared, ...own] = side.map((name) => read(form.elements[name], mark));
  const scores = (own.length ? own.map((score) => score ?? shared) : [shared]).filter((score) => score !== null);
  return scores.length ? scores.reduce((a, b) => a + b) / scores.length : null;
}

function update(line) {
  const mark = line.dataset.decimalMark;
  const sides = JSON.parse(line.dataset.sides);
  const scores = sides.map((side) => scoreOf(side, line.closest("form"), mark)).filter((score) => score !== null);
  const total = Math.round(scores.reduce((a, b) => a + b, 0));
  const left = Math.round(line.dataset.requiredSum * UNITS) - total;
  let state = left > 0 ? "under" : left < 0 ? "over" : "right";
  if (Number.isNaN(total)) state = "unreadable";
  else if (scores.length < sides.length) state = scores.length ? "partial" : "blank";
  const figures = { total, left, difference: Math.abs(left) };
  const text = line.dataset[state].replace(/\{(\w+)\}/g, (_, name) => shown(figures[name], mark));
  if (line.textContent !== text) line.textContent = text;
  line.className = `notice sum ${TONES[state] ?? ""}`;
}

const updateWithin = (root) => root?.querySelectorAll("[data-required-sum]").forEach(update);

document.addEventListener("input", ({ target }) => {
  const draft = target.closest("[data-draft]");
  updateWithin(draft);
  // A refusal speaks of the scores that were sent, and would now contradict the line.
  if (draft?.querySelector(".sum.good")) draft.querySelector(".notice.bad[role=alert]")?.remove();
});
document.addEventListener("live:updated", ({ target }) => updateWithin(target));
updateWithin(document);
