// Narrows a list of names as one is typed, ignoring case and accents.
(() => {
  const box = document.querySelector("[data-filter]");
  const ACCENTS = /[\u0300-\u036f]/g;
  // Spaces and punctuation, in ASCII, Latin-1 and Unicode's own block: ’ and – among them.
  const SEPARATORS = /[\s!-/:-@[-`{-\u00bf\u2000-\u206f]+/;
  // The letters that have no accent to drop, but that fold_name replaces on the server.
  const PLAIN = { œ: "oe", æ: "ae", ø: "o", ł: "l", ß: "ss", ς: "σ" };
  const fold = (text) =>
    text
      .toLowerCase()
      .replace(/[œæøłßς]/g, (letter) => PLAIN[letter])
      .normalize("NFKD")
      .replace(ACCENTS, "");

  function narrow() {
    const words = fold(box.value).split(SEPARATORS);
    const rows = [...document.querySelectorAll("[data-name]")];
    for (const row of rows) row.hidden = !words.every((word) => fold(row.dataset.name).includes(word));
    for (const list of document.querySelectorAll("[data-names]"))
      list.hidden = !list.querySelector("[data-name]:not([hidden])");
    for (const miss of document.querySelectorAll("[data-no-match]"))
      miss.hidden = !rows.length || rows.some((row) => !row.hidden);
    document.body.classList.toggle("searching", Boolean(box.value.trim()));
  }
  box.addEventListener("input", narrow);
  document.addEventListener("poll:updated", narrow);
  // Going back, the browser fills the box in again, with no event.
  addEventListener("pageshow", narrow);

  // Once a name is chosen, the bare address redirects to its table. With ?q=, Back finds the list again.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a[data-chooses]"))
      history.replaceState(null, "", `?q=${encodeURIComponent(box.value)}`);
  });
})();
