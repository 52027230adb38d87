// Marks the reader's own row. One cached page serves every phone, so the server cannot.
(() => {
  function ownRow() {
    const linked = /^#(entrant-\d+)$/.exec(location.hash);
    if (linked) return document.getElementById(linked[1]);
    const [, rows = ""] = /(?:^|; )rows=([^;]*)/.exec(document.cookie) || [];
    for (const [number, key] of rows.split(".").map((own) => own.split("-"))) {
      const row = document.getElementById(`entrant-${number}`);
      // The number alone may be of another tournament, or have gone to someone else.
      if (row && row.dataset.players.split(" ").includes(key)) return row;
    }
    return null;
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
