// The round clock, and the projector's turning pages.

const SECONDS_A_PAGE = 10;
const MOST_COLUMNS = 8;
const SHARE_OF_WRAPPED_NAMES = 0.15; // so few may take a second line
const deadlines = new WeakMap();
const pagesOf = (list) => Math.max(1, Math.ceil((list.scrollWidth - 4) / list.clientWidth));

// The server says how long is left, so a phone whose own time is wrong still agrees with the room.
function showClocks() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    const given = Number(clock.dataset.seconds);
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + given * 1000);
    const left = "paused" in clock.dataset ? given : Math.round((deadlines.get(clock) - Date.now()) / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = left > 0 ? time : clock.dataset.over;
    clock.classList.toggle("ending", left <= 300);
    clock.classList.toggle("over", left <= 0);
  }
}

// As few columns as hold the list, and never so many that its names no longer fit: more pages are better.
function fitColumns() {
  for (const list of document.querySelectorAll("ul[data-turns]")) {
    const names = [...list.querySelectorAll("li > span")];
    const tooLong = () => names.filter((name) => name.scrollWidth > name.clientWidth).length;
    const setColumns = (count) => (list.dataset.columns = list.style.columnCount = count);
    list.classList.add("measuring");
    let columns = setColumns(1);
    while (columns < MOST_COLUMNS && pagesOf(list) > 1) {
      setColumns(++columns);
      if (tooLong() > names.length * SHARE_OF_WRAPPED_NAMES) {
        setColumns(columns - 1);
        break;
      }
    }
    list.classList.remove("measuring");
  }
}

// The page shown follows the time of day, so an update does not send a long list back to its start.
function turnPages() {
  for (const list of document.querySelectorAll("[data-turns]")) {
    const pages = pagesOf(list);
    const page = Math.floor(Date.now() / 1000 / SECONDS_A_PAGE) % pages;
    list.scrollLeft = page * list.clientWidth;
    list.parentElement.querySelector("[data-page]").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
  }
}

// On a narrow screen a bracket opens at the round in play.
function showCurrentRound() {
  for (const bracket of document.querySelectorAll("[data-bracket]")) bracket.scrollLeft = bracket.dataset.bracket;
}

function refresh() {
  showClocks();
  turnPages();
}

showCurrentRound();
fitColumns();
refresh();
setInterval(refresh, 250);
addEventListener("resize", fitColumns);

document.addEventListener("live:updated", ({ target }) => {
  for (const clock of target.querySelectorAll("[data-seconds]")) deadlines.delete(clock);
  fitColumns();
  refresh();
});

document.addEventListener("click", (event) => {
  const root = document.documentElement;
  if (event.target.closest("[data-full-screen]")) (root.requestFullscreen ?? root.webkitRequestFullscreen)?.call(root);
});
