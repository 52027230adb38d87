// The volunteer's page. Entries are sent in order, each with the version that the one before it gave.
// The server takes the same write once, so one whose reply was lost is simply sent again.
(() => {
  const TIMEOUT_SECONDS = 8;
  const RETRY_SECONDS = 1.5;
  const PARTS = ["notices", "tokens", "prompt", "answer", "position"];
  const form = document.getElementById("entry");
  const field = document.getElementById("typed");
  const answer = document.getElementById("answer");
  const unsent = document.getElementById("unsent");
  const undoButton = form.querySelector("[data-undo]");
  const moveAddress = form.getAttribute("action");
  const undoAddress = undoButton.getAttribute("formaction");

  // `held` is an entry that the server asked about or refused. Those behind it wait.
  let queue = [];
  let held = null;
  let version = form.elements.version.value;
  let isSending = false;
  let trouble = "";

  const question = () => answer.querySelector("[data-question]");
  const hasWaiting = () => Boolean(queue.length || question());
  const labelOf = (entry) => entry.text || (entry.address === undoAddress ? "↑" : "…");

  function add(entry) {
    if (held && !question()) {
      // The new entry takes the place of the refused one, ahead of those that wait.
      held = null;
      queue.unshift(entry);
    } else queue.push(entry);
    send();
  }

  function send() {
    show();
    if (isSending || held || !queue.length) return;
    const { address, text = "", choice = "" } = queue[0];
    const body = new FormData();
    const fields = { csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value, version, text, choice };
    for (const name of Object.keys(fields)) body.append(name, fields[name]);
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.timeout = TIMEOUT_SECONDS * 1000;
    request.onerror = request.ontimeout = retry;
    request.onload = () => (request.status >= 500 ? retry() : receive(request.responseText));
    isSending = true;
    request.send(body);
  }

  function retry() {
    trouble = "offline";
    show();
    setTimeout(() => {
      isSending = false;
      send();
    }, RETRY_SECONDS * 1000);
  }

  function receive(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    isSending = false;
    // The session has ended, or the game is no longer in a published round.
    trouble = page.getElementById("entry") ? "" : "stale";
    if (trouble) return show();
    const hadFocus = PARTS.some((id) => document.getElementById(id).contains(document.activeElement));
    for (const id of PARTS) document.getElementById(id).innerHTML = page.getElementById(id).innerHTML;
    if (hadFocus) field.focus();
    version = form.elements.version.value;
    const entry = queue.shift();
    if (question() || document.querySelector("[data-refused]")) hold(entry);
    send();
  }

  function hold(entry) {
    held = entry;
    if (queue.length && queue[0].address === undoAddress && question()) {
      queue.shift();
      dismiss();
    } else if (!question()) offerAgain();
  }

  function offerAgain() {
    if (held.text && !field.value) {
      field.value = held.text;
      field.select();
    } else if (!queue.length) held = null;
  }

  function dismiss() {
    if (question()) question().remove();
    held = null;
    send();
  }

  function escape() {
    if (question() && held) {
      question().remove();
      offerAgain();
    } else {
      field.value = "";
      dismiss();
    }
    show();
  }

  function undo() {
    const last = queue[queue.length - 1];
    // The first of the queue may have reached the server, and only the server can undo it.
    if (last && last.address !== undoAddress && (held || queue.length > 1)) queue.pop();
    else if (question()) dismiss();
    else add({ address: undoAddress });
    show();
  }

  function enter(sign = "") {
    const text = field.value.trim();
    field.value = text ? "" : sign;
    if (text) add({ address: moveAddress, text: text.startsWith(sign) ? text : sign + text });
  }

  function choose(button) {
    if (question() && held) {
      queue.unshift({ address: moveAddress, text: held.text, choice: button.value });
      held = null;
      question().remove();
      send();
    } else if (!queue.length) add({ address: button.getAttribute("formaction"), choice: button.value });
  }

  function show() {
    const isStuck = trouble || held;
    unsent.hidden = !(queue.length && isStuck);
    unsent.querySelector("b").textContent = queue.map(labelOf).join(" · ").toUpperCase();
    for (const part of unsent.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== trouble;
    unsent.querySelector("button").hidden = trouble === "offline";
    if (!hasWaiting()) document.getElementById("too-soon").hidden = true;
    form.dataset.state = held ? "held" : queue.length ? "sending" : "ready";
    remember();
  }

  // A page that is refreshed goes on from the version that its entries were typed at.
  function remember() {
    const entries = held && question() ? [held, ...queue] : queue;
    // Entries behind a refused one stay held after a refresh, so that none is sent unseen.
    const kept = { version, entries, isHeld: Boolean(held && !question()) };
    try {
      sessionStorage.setItem(moveAddress, JSON.stringify(kept));
    } catch (error) {
      // A private window may have no storage.
    }
  }
  function recall() {
    try {
      const kept = JSON.parse(sessionStorage.getItem(moveAddress));
      if (!kept || !kept.entries.length) return;
      queue = kept.entries;
      if (kept.isHeld) held = {};
      else version = kept.version;
    } catch (error) {
      // A private window may have no storage.
    }
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button, [data-dismiss]");
    if (!button || !(button.form === form || button.matches("[data-dismiss]"))) return;
    event.preventDefault();
    if (button.matches("[data-dismiss]")) escape();
    else if (button === undoButton) undo();
    else if (unsent.contains(button)) {
      queue = [];
      show();
    } else if (button.name === "choice") choose(button);
    else if (button.hasAttribute("formaction")) add({ address: button.getAttribute("formaction") });
    else if (["-", "/"].includes(button.value)) add({ address: moveAddress, text: button.value });
    else enter(button.value);
    field.focus();
  });
  // A sheet that lacks its last words adds up all the same, so nothing would query it.
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-ends]") || !hasWaiting()) return;
    event.preventDefault();
    document.getElementById("too-soon").hidden = false;
    field.focus();
  });
  // A tablet's keyboard would fold away at each tap.
  form.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

  field.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const isEmpty = !field.value.trim();
    const pick = (selector) => () => answer.querySelector(selector) && answer.querySelector(selector).click();
    let act = { ArrowUp: undo, Escape: escape }[key];
    if (isEmpty && key === " ") act = () => add({ address: moveAddress, text: "-" });
    if (isEmpty && key === "Enter") act = queue.length && !held ? () => {} : pick("[data-default]");
    if (isEmpty && /^[1-9]$/.test(key)) act = pick(`[data-number="${key}"]`);
    if (!act) return;
    event.preventDefault();
    // A key held down must not undo the whole game.
    if (!event.repeat) act();
  });
  document.addEventListener("keydown", (event) => {
    const isElsewhere = event.target !== field && !event.ctrlKey && !event.metaKey;
    if (isElsewhere && event.key === "Escape") escape();
    if (isElsewhere && (event.key === "Escape" || /^\S$/.test(event.key))) field.focus();
  });
  addEventListener("beforeunload", (event) => {
    if (queue.length && trouble === "offline") event.preventDefault();
  });

  recall();
  send();
})();
