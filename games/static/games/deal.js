// Fills the deal's text field from taps on pictures of the cards. The server checks the result.

const pad = document.querySelector("[data-deal-pad]");

if (pad) {
  const field = pad.parentElement.querySelector("input");
  const size = Number(pad.dataset.size);
  const keys = [...pad.querySelectorAll("[data-copies]")];
  const laid = () => field.value.toUpperCase().split(/[\s,/]+/).filter(Boolean);

  const show = () => {
    const cards = laid();
    pad.querySelectorAll("[data-place]").forEach((place, index) => {
      const face = keys.find((key) => key.dataset.key === cards[index])?.firstElementChild;
      place.replaceChildren(face?.cloneNode(true) ?? cards[index] ?? place.dataset.place);
      place.classList.toggle("next", index === cards.length);
    });
    for (const key of keys) {
      key.disabled = cards.filter((card) => card === key.dataset.key).length >= key.dataset.copies;
    }
  };

  pad.addEventListener("click", (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    if (key === undefined) return;
    const cards = key ? [...laid(), key] : laid().slice(0, -1);
    field.value = cards.map((card, index) => (index && index % size === 0 ? `/ ${card}` : card)).join(" ");
    show();
  });
  field.addEventListener("input", show);
  show();
}
