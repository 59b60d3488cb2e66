// On the scorer's page, Enter moves down the column that is being typed, and at the end to the Save button.
document.addEventListener("keydown", (event) => {
  const form = event.target.closest("[data-enter-moves-on]");
  if (!form || event.key !== "Enter" || !event.target.matches("input, select")) return;
  if (event.isComposing || event.keyCode === 229) return; // it ends an input method's word; Safari gives only the code
  event.preventDefault();
  const column = [...form.querySelectorAll(event.target.matches("select") ? "select" : "input[type=text]")];
  const at = column.indexOf(event.target);
  const next = at < 0 ? null : column[at + (event.shiftKey ? -1 : 1)];
  if (event.ctrlKey || event.metaKey) form.requestSubmit();
  else (next ?? form.querySelector("button.primary")).focus();
});

document.querySelector("[data-enter-moves-on] :is(input[type=text], select)")?.focus();

// A field that the browser refuses cannot be shown inside a closed section.
document.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
