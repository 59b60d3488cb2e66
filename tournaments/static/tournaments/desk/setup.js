// After each change, the server shows an event's settings again: the fields that apply, and the rules in words.

import { SAME_LANGUAGE, parsed } from "../../site/live.js";
import { morph, release } from "../../site/morph.js";

let latest = 0;

document.addEventListener("change", async ({ target }) => {
  const form = target.closest("#setup")?.closest("form");
  if (!form || target.name === "seen") return;
  // Taking away a field that is being typed in is a change too. Let that morph end, or half the form is old.
  await Promise.resolve();
  const body = new URLSearchParams(new FormData(form));
  body.delete("once");
  body.set("preview", "1");
  const mine = ++latest;
  const text = await fetch(location.href, { method: "POST", body, headers: SAME_LANGUAGE }).then((answer) => answer.text(), () => "");
  const [old, fresh] = [document, parsed(text)].map((page) => page.getElementById("setup"));
  if (!fresh || mine !== latest || form.matches("[data-sending]")) return;
  // The server has the last word on what it has seen, since another game or kind of event brings its own rules.
  const now = new URLSearchParams(new FormData(form));
  for (const control of form.elements) {
    if (String(now.getAll(control.name)) === String(body.getAll(control.name))) release(control);
  }
  morph(old, fresh);
  if (target.name === "game" && document.activeElement === target) form.elements.game_name?.focus();
});

document.addEventListener("submit", () => latest++);
