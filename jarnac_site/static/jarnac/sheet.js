// The form for a scoresheet. Enter moves to the next field. On a player's phone, what is typed is kept if the
// wifi drops.
(() => {
  const form = document.querySelector("[data-sheet]");
  if (!form) return;
  // Where htmx runs, it checks the sheet as it is typed. Elsewhere a button does.
  const checkButton = form.querySelector("[data-without-htmx]");
  if (checkButton) document.addEventListener("htmx:load", () => checkButton.remove());
  const typed = () =>
    [...form.querySelectorAll("input[type=text]")].filter((field) => !field.closest("details:not([open])"));

  form.addEventListener("keydown", (event) => {
    if (
      event.key !== "Enter" ||
      event.ctrlKey ||
      !event.target.matches("input[type=text]") ||
      event.target.name === "reason"
    )
      return;
    event.preventDefault();
    const fields = typed();
    // An empty line ends its board.
    const board = !event.target.value.trim() && event.target.closest(".typed-board");
    const later = fields.slice(fields.indexOf(event.target) + 1);
    (
      later.find((field) => !board || !board.contains(field)) || form.querySelector("[data-main-button]")
    ).focus();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.ctrlKey && !form.dataset.keep)
      form.querySelector("[data-main-button]").click();
  });
  const go = document.querySelector("[data-go]");
  document.addEventListener("keydown", (event) => {
    if (go && event.key === "Escape") go.elements.table.focus();
  });
  form.addEventListener("input", () => {
    if (go) go.dataset.ask = go.dataset.go;
  });

  if (!form.dataset.keep) return;
  const key = `sheet:${location.pathname}:${form.elements.sides.value}`;
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select")];
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  // Private browsing may refuse storage, and the form must work all the same.
  const storing = (use) => {
    try {
      return use(localStorage);
    } catch (refusal) {
      return null;
    }
  };

  if (location.search === "?sent") storing((store) => store.removeItem(key));
  const kept = storing((store) => JSON.parse(store.getItem(key)));
  if (kept) {
    for (const field of fields) {
      if (field.name in kept) field[property(field)] = kept[field.name];
      const fold = field.closest("details");
      if (fold && field.type === "text" && field.value) fold.open = true;
    }
    addEventListener("load", () => form.dispatchEvent(new Event("input")));
  }
  form.addEventListener("input", () => {
    const values = {};
    for (const field of fields) values[field.name] = field[property(field)];
    storing((store) => store.setItem(key, JSON.stringify(values)));
  });

  // Sending with no wifi would put the browser's own error page in place of the form, so the site is called
  // first. Then the button is pressed again: older phones have neither requestSubmit nor event.submitter.
  const probe = new XMLHttpRequest();
  const unsent = form.querySelector("[data-unsent]");
  let pressed = null;
  let isReachable = false;
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      pressed = button;
    });
  }
  probe.onload = () => {
    isReachable = true;
    pressed.click();
    isReachable = false;
  };
  probe.onerror = probe.ontimeout = () => {
    unsent.hidden = false;
  };
  form.addEventListener("submit", (event) => {
    if (isReachable || !pressed) return;
    unsent.hidden = true;
    probe.open("GET", form.dataset.health);
    probe.timeout = 6000;
    probe.send();
    // Last, so that the form is sent as a plain one if anything above fails.
    event.preventDefault();
  });
})();
