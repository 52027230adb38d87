// Polls each region that has data-poll, and counts down the round's clock. It does not use htmx, which does
// not parse before iOS 13.4 and Chrome 80.
(() => {
  const TIMEOUT_SECONDS = 8;
  const offline = document.getElementById("offline");
  const frozen = document.getElementById("frozen");
  // The server's time when last heard, with this device's performance.now() and Date.now() at that moment.
  let known = null;
  let wasHidden = false;

  function keepUpToDate(region) {
    const { every: seconds = 5, also = "" } = region.dataset;
    const otherIds = also.split(" ").filter(Boolean);
    const request = new XMLHttpRequest();
    let shownVersion = null;

    const isBusy = () => ![request.UNSENT, request.DONE].includes(request.readyState);
    function poll() {
      if (isBusy()) return;
      request.open("GET", region.dataset.poll);
      request.timeout = TIMEOUT_SECONDS * 1000;
      request.send();
    }
    request.onerror = request.ontimeout = () => {
      offline.hidden = false;
    };
    request.onload = () => {
      offline.hidden = request.status < 500;
      if (!offline.hidden) return;
      // The "not updating" notice is on until the reply has been dealt with, so that any failure below leaves
      // it on.
      frozen.hidden = false;
      if (request.status === 404) region.dispatchEvent(new Event("poll:missing"));
      if (request.status !== 200 || !request.responseText.includes(`id="${region.id}"`)) return;
      const version = versionOf(request);
      if (version !== shownVersion && !isBeingTypedIn(region)) {
        update(region, otherIds, new DOMParser().parseFromString(request.responseText, "text/html"));
        shownVersion = version;
      }
      // Setting the server's clock moves a round's end too, so a time is good only for the end that came with it.
      if (version === shownVersion && holdsEveryClock([region.id, ...otherIds])) noteServerTime(request);
      if (version === shownVersion) region.dispatchEvent(new Event("poll:shown"));
      frozen.hidden = true;
    };
    // The static copy knows when its page has changed, and asks only then.
    region.addEventListener("poll:asked", (asked) => (isBusy() ? asked.preventDefault() : poll()));
    if (!Number(seconds)) return;
    setInterval(poll, seconds * 1000);
    // A phone that comes out of a pocket shows the page as it was when it went in.
    document.addEventListener("visibilitychange", () => document.hidden || poll());
    frozen.hidden = true;
  }

  // The desk's pages have no ETag, and their forms' token differs each time.
  const versionOf = (request) =>
    request.getResponseHeader("ETag") || request.responseText.replace(/csrfmiddlewaretoken" value="\w+/g, "");

  const isBeingTypedIn = (region) =>
    region.contains(document.activeElement) && document.activeElement.matches("input, select, textarea");

  // A phone's own clock may be minutes out, so time is counted by the server's.
  function noteServerTime(request) {
    const serverTime = Date.parse(request.getResponseHeader("Date"));
    if (!serverTime) return;
    // The header has only whole seconds, so a time of our own that agrees with it is more exact.
    const time = [serverNow(), Date.now()].find((own) => Math.abs(own - serverTime) <= 2000) || serverTime;
    known = { time, steady: performance.now(), settable: Date.now() };
    wasHidden = document.hidden;
    showClocks();
  }

  // performance.now() is unmoved when the phone's clock is set, but may stop while the phone sleeps.
  function serverNow() {
    if (!known) return NaN;
    const steady = performance.now() - known.steady;
    return known.time + (wasHidden ? Math.max(steady, Date.now() - known.settable) : steady);
  }

  const holdsEveryClock = (ids) =>
    [...document.querySelectorAll("[data-ends-at]")].every((clock) =>
      ids.some((id) => clock.closest(`#${id}`)),
    );

  // Pages are cached, so they cannot hold the time. Until it is known, a clock says when the round ends.
  function askForTheTime() {
    const clock = document.querySelector("[data-time-from]");
    if (!clock) return;
    const request = new XMLHttpRequest();
    request.onload = () => known || noteServerTime(request);
    request.open("HEAD", clock.dataset.timeFrom);
    request.send();
  }

  function update(region, otherIds, page) {
    const restorePlace = rememberPlace(region);
    for (const id of [region.id, ...otherIds]) {
      const part = document.getElementById(id);
      part.innerHTML = page.getElementById(id).innerHTML;
      if (window.htmx) window.htmx.process(part);
    }
    document.dispatchEvent(new Event("poll:updated"));
    restorePlace();
  }

  // An update would fold what the reader opened, drop their focus and typing, and scroll wide tables back.
  function rememberPlace(region) {
    const all = (selector) => [...region.querySelectorAll(selector)];
    const open = all("details").map((details) => details.open);
    const offsets = all(".scroll").map((table) => table.scrollLeft);
    const focusedIndex = all("a, button, summary").indexOf(document.activeElement);
    const typedIn = all("input[id]").filter((field) => field.value !== field.defaultValue);
    const top = window.scrollY;
    return () => {
      for (const { id, value } of typedIn) for (const field of all(`#${id}`)) field.value = value;
      all("details").forEach((details, index) => {
        if (index < open.length) details.open = open[index];
      });
      all(".scroll").forEach((table, index) => {
        table.scrollLeft = offsets[index] || 0;
      });
      const focused = all("a, button, summary")[focusedIndex];
      if (focused) focused.focus({ preventScroll: true });
      window.scrollTo(window.scrollX, top);
    };
  }

  function showClocks() {
    if (!known) return;
    for (const clock of document.querySelectorAll("[data-ends-at]")) {
      const left = Math.ceil((Date.parse(clock.dataset.endsAt) - serverNow()) / 1000);
      const shown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.textContent = left > 0 ? shown : clock.dataset.over;
      clock.classList.toggle("over", left <= 0);
      const label = clock.previousElementSibling;
      label.textContent = label.dataset.counting;
      label.hidden = left <= 0;
    }
  }

  document.addEventListener("visibilitychange", () => {
    wasHidden = true;
  });
  askForTheTime();
  setInterval(showClocks, 500);
  document.querySelectorAll("[data-poll]").forEach(keepUpToDate);
  document.addEventListener("poll:added", ({ detail }) => keepUpToDate(detail));
})();
