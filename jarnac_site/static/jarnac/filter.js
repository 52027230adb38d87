// Narrows a list of names as one is typed, ignoring case and accents.
(() => {
  const box = document.querySelector("[data-filter]");
  const fold = (text) =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("œ", "oe").replaceAll("æ", "ae");
  function narrow() {
    const words = fold(box.value).split(/[^\p{L}\p{N}]+/u);
    for (const row of document.querySelectorAll("[data-name]")) {
      row.hidden = !words.every((word) => fold(row.dataset.name).includes(word));
    }
  }
  box.addEventListener("input", narrow);
  document.addEventListener("htmx:afterSwap", narrow);
})();
