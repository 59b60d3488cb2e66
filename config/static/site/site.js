// Small conveniences that any page can ask for with a data attribute.

// Safari has this only from version 16.
HTMLFormElement.prototype.requestSubmit ??= function (submitter) {
  const button = submitter ?? this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  button.click();
  if (!submitter) button.remove();
};

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Each arrow key changes a list's choice, so whoever uses keys sends the form with its button.
let isByKeys = false;
for (const type of ["keydown", "pointerdown"]) document.addEventListener(type, () => (isByKeys = type === "keydown"));

document.addEventListener("change", (event) => {
  if ("submitOnChange" in event.target.dataset && !isByKeys) event.target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (event.target.matches("input[readonly]")) event.target.select();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  // The newer clipboard API is missing over plain HTTP.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});

for (const select of document.querySelectorAll("[data-guess-zone]")) {
  select.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  select.value ||= "UTC";
}
