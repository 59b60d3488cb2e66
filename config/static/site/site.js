// Small conveniences that any page can ask for with a data attribute.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (event.defaultPrevented || event.target.method !== "post") return;
  // A second tap on a slow network must not enter the same thing twice.
  if (event.timeStamp - event.target.dataset.sentAt < 3000) event.preventDefault();
  else event.target.dataset.sentAt = event.timeStamp;
});

document.addEventListener("change", (event) => {
  if ("submitOnChange" in event.target.dataset) event.target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (event.target.matches("input[readonly]")) event.target.select();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

for (const select of document.querySelectorAll("[data-guess-zone]")) {
  select.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  select.value ||= "UTC";
}

// A page that polls must not look current when it is not.
document.addEventListener("htmx:afterRequest", (event) => {
  const status = event.detail.xhr.status;
  document.getElementById("offline").hidden = status > 0 && status < 500;
});
