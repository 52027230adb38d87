// The form for a scoresheet. Enter moves to the next field; at the table, what is typed outlives the wifi.
(() => {
  const form = document.querySelector("[data-sheet]");
  if (!form) return;
  form.querySelector("[data-without-script]")?.remove();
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
    (fields[fields.indexOf(event.target) + 1] ?? form.querySelector("[data-main-button]")).focus();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.ctrlKey && !form.dataset.keep)
      form.querySelector("[data-main-button]").click();
  });

  if (!form.dataset.keep) return;
  const key = `sheet:${location.pathname}:${form.elements.sides.value}`;
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select")];
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  // Private browsing may refuse storage, and the form must work all the same.
  const storing = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  if (location.search === "?sent") storing((store) => store.removeItem(key));
  const kept = storing((store) => JSON.parse(store.getItem(key)));
  if (kept) {
    for (const field of fields) {
      field[property(field)] = kept[field.name] ?? field[property(field)];
      if (field.type === "text" && field.value) field.closest("details")?.setAttribute("open", "");
    }
    addEventListener("load", () => form.dispatchEvent(new Event("input")));
  }
  form.addEventListener("input", () => {
    const values = Object.fromEntries(fields.map((field) => [field.name, field[property(field)]]));
    storing((store) => store.setItem(key, JSON.stringify(values)));
  });

  // Sending with no wifi would put the browser's own error page in place of the form.
  let isReachable = false;
  form.addEventListener("submit", async (event) => {
    if (isReachable) return;
    event.preventDefault();
    try {
      await fetch(form.dataset.health, { signal: AbortSignal.timeout?.(6000) });
      isReachable = true;
      form.requestSubmit(event.submitter);
    } catch {
      const notice = Object.assign(document.createElement("p"), {
        className: "notice error",
        textContent: form.dataset.unsent,
      });
      document.getElementById("recheck").replaceChildren(notice);
    }
    isReachable = false;
  });
})();
