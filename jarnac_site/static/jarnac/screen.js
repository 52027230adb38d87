// Turns the projector's pages, and its announcements. A click, the space bar or an arrow turns one at once.
(() => {
  const SECONDS_PER_SLIDE = 12;
  const STEPS = { " ": 1, ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
  let turns = 0;
  let timer;

  function show() {
    for (const selector of [".slide", ".notices p"])
      document.querySelectorAll(selector).forEach((one, index, all) => {
        one.hidden = (turns - index) % all.length !== 0;
      });
    document.dispatchEvent(new Event("slide:shown"));
  }
  function turn(step) {
    turns += step;
    show();
    clearTimeout(timer);
    timer = setTimeout(turn, SECONDS_PER_SLIDE * 1000, 1);
  }
  document.addEventListener("poll:updated", show);
  document.addEventListener("click", () => turn(1));
  document.addEventListener("keydown", (event) => STEPS[event.key] && turn(STEPS[event.key]));
  turn(0);
})();
