// What the projector and the stage share: text shrunk to fit, a screen that stays awake, and going where told.
(() => {
  const SMALLEST = 0.2;
  const overflows = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;

  // Nothing is cut: the end of a long name may be what tells two namesakes apart.
  function fit() {
    let boxes = [...document.querySelectorAll("[data-fit]")].filter((box) => box.offsetParent);
    for (const box of boxes) box.style.removeProperty("--fit");
    // All are measured, then all shrunk, so that the page is laid out once for each size.
    for (let size = 0.95; size > SMALLEST && (boxes = boxes.filter(overflows)).length; size *= 0.95)
      for (const box of boxes) box.style.setProperty("--fit", size);
  }
  function goWhereTold() {
    const link = document.querySelector("[data-go]");
    if (link) location.replace(link.href);
  }

  document.addEventListener("slide:shown", fit);
  document.addEventListener("live:updated", () => {
    goWhereTold();
    fit();
  });
  // WebKit may run this script before the style sheets are in, when no name looks too long.
  addEventListener("load", fit);
  addEventListener("resize", fit);
  if (document.fonts) document.fonts.addEventListener("loadingdone", fit);
  if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(() => {});
  goWhereTold();
  fit();
})();
