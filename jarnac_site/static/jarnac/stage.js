// The stage: flashes each new Jarnac on screen, and shows the announcements in turn. polling.js brings the
// moves.
(() => {
  const JARNAC_SECONDS = 4;
  const SECONDS_PER_NOTICE = 12;
  const region = document.getElementById("polled");
  const event = document.getElementById("jarnac");
  const spoken = document.getElementById("spoken");
  // How many Jarnacs each game had at the last update. Those from before the page was opened are not flashed.
  const jarnacs = {};
  let headline = null;
  let timer;
  let turns = 0;

  function announce(game) {
    event.innerHTML = game.innerHTML;
    event.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(close, JARNAC_SECONDS * 1000);
  }
  function close() {
    event.hidden = true;
  }

  function showNotice() {
    region.querySelectorAll(".stage-notices p").forEach((notice, index, all) => {
      notice.classList.toggle("waits", index !== turns % all.length);
    });
    document.dispatchEvent(new Event("slide:shown"));
  }

  function update() {
    for (const game of region.querySelectorAll("[data-jarnacs]")) {
      const count = Number(game.dataset.jarnacs);
      if (count > jarnacs[game.dataset.game]) announce(game);
      if (count < jarnacs[game.dataset.game]) close();
      jarnacs[game.dataset.game] = count;
    }
    const shown = region.querySelector("[data-spoken]");
    const text = shown ? shown.textContent : "";
    const isNews = headline !== null && text !== headline;
    region.classList.toggle("has-just-moved", isNews);
    if (isNews) spoken.textContent = text;
    headline = text;
    showNotice();
  }

  document.addEventListener("poll:updated", update);
  event.addEventListener("click", close);
  setInterval(() => {
    turns += 1;
    showNotice();
  }, SECONDS_PER_NOTICE * 1000);
  update();
})();
