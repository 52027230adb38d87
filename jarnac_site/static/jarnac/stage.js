// The stage: fits long names, and makes an event of each new Jarnac. live.js brings the moves.
(() => {
  const JARNAC_SECONDS = 4;
  const SMALLEST_SHARE = 0.15;
  const region = document.getElementById("live");
  const event = document.getElementById("jarnac");
  const spoken = document.getElementById("spoken");
  // By game, how many Jarnacs it had. Those from before the page was opened are no news.
  const jarnacs = {};
  let headline = null;
  let timer;

  const spills = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

  function fit(box) {
    box.style.fontSize = "";
    const full = parseFloat(getComputedStyle(box).fontSize);
    for (let share = 0.93; spills(box) && share > SMALLEST_SHARE; share *= 0.93)
      box.style.fontSize = `${full * share}px`;
  }
  const fitAll = () =>
    document.querySelectorAll(".live-game [data-shrinks], #jarnac [data-shrinks]").forEach(fit);

  function announce(game) {
    event.innerHTML = game.innerHTML;
    event.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(close, JARNAC_SECONDS * 1000);
  }
  function close() {
    event.hidden = true;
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
    fitAll();
  }

  function keepAwake() {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
  }

  document.body.classList.add("fits-text");
  document.addEventListener("live:updated", update);
  document.addEventListener("visibilitychange", keepAwake);
  event.addEventListener("click", close);
  addEventListener("load", fitAll);
  addEventListener("resize", fitAll);
  if (document.fonts) document.fonts.addEventListener("loadingdone", fitAll);
  keepAwake();
  update();
})();
