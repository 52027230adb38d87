// Marks the reader's own row. One cached page serves every phone, so the server cannot.
(() => {
  function ownRow() {
    const linked = /^#(entrant-\d+)$/.exec(location.hash);
    if (linked) return document.getElementById(linked[1]);
    const [, number, id] = /(?:^|; )me=(\d+)(?:\.(\d+))?/.exec(document.cookie) || [];
    const row = document.getElementById(`entrant-${number}`);
    // A number can be given again, by an import or after a restore.
    return row && (!id || id === row.dataset.id) ? row : null;
  }

  function mark() {
    const row = ownRow();
    if (row) row.setAttribute("aria-current", "true");
    return row;
  }

  function bringIntoView(row) {
    const { top, bottom } = row.getBoundingClientRect();
    const isBelowTheFold = window.scrollY === 0 && bottom > window.innerHeight;
    if (isBelowTheFold) window.scrollTo(0, top - window.innerHeight / 2);
  }

  const row = mark();
  if (row && row.closest("[data-shows-own-row]")) bringIntoView(row);
  document.addEventListener("poll:updated", mark);
})();
