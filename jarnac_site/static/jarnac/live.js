// Keeps pages up to date. htmx polls each [data-live] region; the ETag tells whether anything changed.
(() => {
  const offline = document.getElementById("offline");
  const etags = new Map();
  let serverAhead = 0;

  const isLive = (event) => event.detail.elt?.hasAttribute("data-live");

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!isLive(event)) return;
    const { xhr, elt } = event.detail;
    // The desk's pages have no ETag, and their forms' token differs each time.
    const etag =
      xhr.getResponseHeader("ETag") ?? xhr.responseText.replace(/csrfmiddlewaretoken" value="\w+/g, "");
    const isSamePage = xhr.status === 200 && xhr.responseText.includes(`id="${elt.id}"`);
    const isBeingTypedIn =
      elt.contains(document.activeElement) && document.activeElement.matches("input, select, textarea");
    event.detail.shouldSwap = isSamePage && !isBeingTypedIn && etags.get(elt.id) !== etag;
    if (event.detail.shouldSwap) {
      etags.set(elt.id, etag);
      rememberPlace(elt);
    }
  });

  // A swap would fold what the reader opened, drop their focus, and scroll wide tables back to the left.
  function rememberPlace(region) {
    const all = (selector) => [...region.querySelectorAll(selector)];
    const open = all("details").map((details) => details.open);
    const offsets = all(".scroll").map((table) => table.scrollLeft);
    const focused = all("a, button, summary").indexOf(document.activeElement);
    const top = window.scrollY;
    region.addEventListener(
      "htmx:afterSwap",
      () => {
        all("details").forEach((details, index) => {
          details.open = open[index] ?? details.open;
        });
        all(".scroll").forEach((table, index) => {
          table.scrollLeft = offsets[index] ?? 0;
        });
        all("a, button, summary")[focused]?.focus({ preventScroll: true });
        window.scrollTo(window.scrollX, top);
        showClocks();
      },
      { once: true },
    );
  }

  document.addEventListener("htmx:afterRequest", (event) => {
    if (!isLive(event)) return;
    const { xhr } = event.detail;
    if (offline) offline.hidden = xhr.status > 0 && xhr.status < 500;
    // A phone's own clock may be minutes out, so time is counted by the server's.
    const serverTime = Date.parse(xhr.getResponseHeader("Date"));
    if (serverTime) serverAhead = Math.abs(serverTime - Date.now()) > 2000 ? serverTime - Date.now() : 0;
  });

  function showClocks() {
    for (const clock of document.querySelectorAll("[data-ends-at]")) {
      const left = Math.ceil((Date.parse(clock.dataset.endsAt) - Date.now() - serverAhead) / 1000);
      const shown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.textContent = left > 0 ? shown : clock.dataset.over;
      clock.classList.toggle("over", left <= 0);
    }
  }
  showClocks();
  setInterval(showClocks, 500);
})();
