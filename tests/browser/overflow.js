// Measures every piece of text on the page, and returns what a reader would find wrong. See overflow.py.
async () => {
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const SLACK = 1.5;
  const WORD = /[+−]?\d+(?:[–:.,\u00a0\u202f\u2060]+\d+)+|[+−]?[\p{L}\p{M}\p{N}’']+/gu;
  const isPaper = matchMedia("print").matches;
  const root = document.documentElement;
  const range = document.createRange();
  const found = new Set();

  function report(fault, element, text) {
    const named = element.closest("[class]:not([class=''])") || element;
    const place = [named.localName, ...named.classList].join(".");
    found.add(`${fault}: “${text.trim().replace(/\s+/g, " ").slice(0, 50)}” in ${place}`);
  }

  const boxes = new Map();
  function boxOf(element) {
    if (!boxes.has(element)) {
      const { display, clip, position, overflowX, overflowY } = getComputedStyle(element);
      // A cell that spans rows is taller than its row, and what is inline has no box to spill out of.
      const holds = !/^(inline|contents|table-row|table-.*-group)$/.test(display);
      boxes.set(element, { holds, clip, position, overflowX, overflowY, rect: element.getBoundingClientRect() });
    }
    return boxes.get(element);
  }
  const passesSides = (rect, box) => rect.left < box.left - SLACK || rect.right > box.right + SLACK;
  const passesEnds = (rect, box) => rect.top < box.top - SLACK || rect.bottom > box.bottom + SLACK;
  const cannotScroll = [root, document.body].some((one) => /hidden|clip/.test(boxOf(one).overflowY));
  const viewport = { left: -scrollX, right: root.clientWidth - scrollX, top: 0, bottom: innerHeight };

  function faultOf(rect, parent) {
    let fault = null;
    let isPlacedApart = false;
    let isFixed = false;
    let scrollsSideways = false;
    let scrollsDown = false;
    for (let element = parent; element && element !== document.body; element = element.parentElement) {
      const box = boxOf(element);
      if (box.holds && !isFixed) {
        const isScrollable = (overflow) => !isPaper && /auto|scroll/.test(overflow);
        scrollsSideways ||= isScrollable(box.overflowX) && element.matches(".scroll, .leaves");
        scrollsDown ||= isScrollable(box.overflowY);
        const sides = !scrollsSideways && passesSides(rect, box.rect);
        const ends = !scrollsDown && passesEnds(rect, box.rect);
        if ((sides && box.overflowX !== "visible") || (ends && box.overflowY !== "visible")) return "cut";
        if ((sides || ends) && !isPlacedApart) fault = "spills";
      }
      isPlacedApart ||= /absolute|fixed/.test(box.position);
      isFixed ||= box.position === "fixed";
    }
    const isBelow = (cannotScroll || isFixed) && !scrollsDown && !isPaper && passesEnds(rect, viewport);
    return isBelow || (!scrollsSideways && passesSides(rect, viewport)) ? "off the page" : fault;
  }

  // A line's box is taller than its letters, and may well overlap the next line's.
  const inkOf = ({ left, right, top, bottom, height }) => ({
    left,
    right,
    top: top + 0.24 * height,
    bottom: bottom - 0.14 * height,
  });
  const linesOf = () => [...range.getClientRects()].filter((rect) => rect.width > 0.5);
  const isOnSeveralLines = (rects) => rects.some((rect) => rect.top > rects[0].top + rects[0].height / 2);
  function isForScreenReaders(element) {
    if (!element) return false;
    return boxOf(element).clip === "rect(0px, 0px, 0px, 0px)" || isForScreenReaders(element.parentElement);
  }
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest("textarea, select") &&
    !isForScreenReaders(element);

  // What sticks or scrolls is meant to pass over the rest, so it is compared only with itself.
  const layers = new Map([[null, null]]);
  function layerOf(element) {
    if (!layers.has(element)) {
      const { position, overflowY } = boxOf(element);
      const isOwn = position === "sticky" || /auto|scroll/.test(overflowY);
      layers.set(element, isOwn ? element : layerOf(element.parentElement));
    }
    return layers.get(element);
  }

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (!node.data.trim() || !isShown(parent)) continue;
    range.selectNodeContents(node);
    const rects = linesOf();
    for (const ink of rects.map(inkOf)) {
      const fault = faultOf(ink, parent);
      if (fault) report(fault, parent, node.data);
      lines.push({ ...ink, node, layer: layerOf(parent) });
    }
    for (const word of isOnSeveralLines(rects) ? node.data.matchAll(WORD) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (isOnSeveralLines(linesOf())) report("broken", parent, word[0]);
    }
  }

  lines.sort((one, other) => one.top - other.top);
  lines.forEach((line, index) => {
    for (let next = index + 1; next < lines.length && lines[next].top < line.bottom - SLACK; next++) {
      const other = lines[next];
      const shared = Math.min(line.right, other.right) - Math.max(line.left, other.left);
      if (shared > SLACK && line.node !== other.node && line.layer === other.layer)
        report(`over “${other.node.data.trim().slice(0, 30)}”`, line.node.parentElement, line.node.data);
    }
  });

  const ruler = document.createElement("canvas").getContext("2d");
  for (const control of document.querySelectorAll("input, select, textarea, button, img, svg:not([aria-hidden])")) {
    if (!control.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const fault = faultOf(control.getBoundingClientRect(), control.parentElement);
    if (fault) report(fault, control, `<${control.localName}> ${control.name || ""}`);
    // What is typed in a field scrolls, but a placeholder or a choice that is too long is simply cut.
    const isChoice = control.localName === "select";
    const words = isChoice ? control.selectedOptions[0]?.text : control.matches("input") && control.placeholder;
    if (!words) continue;
    const style = getComputedStyle(control);
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = control.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (ruler.measureText(words).width > room - (isChoice ? 12 : 0) + SLACK) report("cut", control, words);
  }
  if (!found.size && root.scrollWidth > root.clientWidth + SLACK) found.add("the page scrolls sideways");
  return [...found];
}
