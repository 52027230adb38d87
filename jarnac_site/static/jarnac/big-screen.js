// What the projector and the stage share: shrinking text to fit, keeping the screen awake, and switching to
// the page that the server names.
(() => {
  const SMALLEST_SHARE = 0.15;
  const spills = ({ box }) =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

  // Nothing is cut: the end of a long name may be what tells two namesakes apart.
  function fit() {
    const shown = [...document.querySelectorAll("[data-fit]")].filter((box) => box.clientWidth);
    for (const box of shown) box.style.fontSize = "";
    let left = shown.map((box) => ({ box, full: parseFloat(getComputedStyle(box).fontSize) }));
    // All are measured, then all shrunk, so that the page is laid out once for each size.
    for (let share = 0.94; share > SMALLEST_SHARE && (left = left.filter(spills)).length; share *= 0.94)
      for (const { box, full } of left) box.style.fontSize = `${full * share}px`;
  }
  function goWhereTold() {
    const link = document.querySelector("[data-go]");
    if (link) location.replace(link.href);
  }
  function keepAwake() {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
  }

  document.body.classList.add("fits-text");
  document.addEventListener("slide:shown", fit);
  document.addEventListener("poll:updated", goWhereTold);
  document.addEventListener("visibilitychange", keepAwake);
  // WebKit may run this script before the style sheets are in, when no name looks too long.
  addEventListener("load", fit);
  addEventListener("resize", fit);
  if (document.fonts) document.fonts.addEventListener("loadingdone", fit);
  keepAwake();
  goWhereTold();
  fit();
})();
