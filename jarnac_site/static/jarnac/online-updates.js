// Keeps a page of the static copy up to date, and says how fresh it is. It asks for the small heartbeat, and has
// polling.js fetch the page when its mark there changes. Each address is new, to get past the host's caches.
(() => {
  const status = document.getElementById("updated");
  const region = document.getElementById("polled");
  const { heartbeat, index, slot } = status.dataset;
  const FAST_SECONDS = document.querySelector(".onstage") ? 2 : 4;
  const SLOW_SECONDS = 30;
  const request = new XMLHttpRequest();
  let [shownMark, askedMark, allMarks, timer] = [];

  if (location.protocol === "file:") {
    // A page on a disk may not fetch its neighbours. It can only frame them.
    status.innerHTML = status.querySelector("noscript").textContent;
    return;
  }

  function ask() {
    clearTimeout(timer);
    request.open("GET", `${heartbeat}?${Date.now()}`);
    request.timeout = 8000;
    request.send();
  }
  function askIn(seconds) {
    clearTimeout(timer);
    timer = setTimeout(() => document.hidden || ask(), seconds * 1000);
  }

  // By the host's own two times if it gives them, since a laptop's clock and a phone's may both be wrong.
  function secondsOfSilence(beat) {
    const [now, written] = ["Date", "Last-Modified"].map((name) =>
      Date.parse(request.getResponseHeader(name)),
    );
    return (now && written ? now - written : (now || Date.now()) - beat.dataset.reachedAt * 1000) / 1000;
  }

  function show(beat, isOverdue) {
    const said = beat.querySelector(isOverdue ? ".warning" : ".hint");
    said.hidden = false;
    if (status.innerHTML !== said.outerHTML) status.innerHTML = said.outerHTML;
  }

  request.onerror = request.ontimeout = () => {
    document.getElementById("offline").hidden = false;
    askIn(FAST_SECONDS);
  };
  request.onload = () => {
    const beat = new DOMParser()
      .parseFromString(request.responseText, "text/html")
      .getElementById("heartbeat");
    // A wifi's sign-in page may have answered. A missing file is being replaced, or the site was taken down.
    document.getElementById("offline").hidden = Boolean(beat) || request.status === 404;
    if (!beat) return askIn(FAST_SECONDS);
    const silence = secondsOfSilence(beat);
    const isQuiet = silence > Number(beat.dataset.quietAfter);
    const isArchive = !("inPlay" in beat.dataset) || silence > Number(beat.dataset.archiveAfter);
    askIn(isQuiet && isArchive ? SLOW_SECONDS : FAST_SECONDS);
    show(beat, isQuiet && !isArchive);
    const { marks } = beat.dataset;
    if (allMarks && marks !== allMarks) document.dispatchEvent(new Event("online:changed"));
    allMarks = marks;
    const mark = marks.split(" ")[slot];
    if (mark === shownMark) return;
    region.dataset.poll = `${location.pathname}?${Date.now()}`;
    // It is cancelled if a fetch is under way, which may bring an older page than this mark's.
    if (region.dispatchEvent(new Event("poll:asked", { cancelable: true }))) askedMark = mark;
  };

  let misses = 0;
  region.addEventListener("poll:shown", () => {
    shownMark = askedMark;
    misses = 0;
  });
  // Some hosts remove a file for a moment to replace it. One that stays away was taken back.
  region.addEventListener("poll:missing", () => {
    if ((misses += 1) === 3) location.replace(`${index}?q=`);
  });
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  region.dataset.every = "0";
  if (document.getElementById("above")) region.dataset.also = "above";
  document.dispatchEvent(new CustomEvent("poll:added", { detail: region }));
  ask();
})();
