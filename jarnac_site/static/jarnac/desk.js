// The desk's conveniences. Every page also works without them.
(() => {
  const focused =
    document.querySelector("[aria-invalid=true]") ||
    document.querySelector("[data-focus] input[type=text], [data-focus] input[type=password]");
  if (focused) focused.focus({ preventScroll: !focused.matches("[aria-invalid=true]") });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-ask]");
    if (button && !confirm(button.dataset.ask)) event.preventDefault();
  });
  // A laptop answers between the two clicks of a double click, so the second would press the opposite button.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button.done, [data-in-place] button"))
      event.preventDefault();
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.dataset.ask && !confirm(form.dataset.ask)) return event.preventDefault();
    const cell = form.closest("[data-in-place]");
    if (!cell) return;
    event.preventDefault();
    save(form, cell);
  });
  // Leaving a field saves it, so that no row of a table of forms is left behind.
  document.addEventListener("change", ({ target }) => {
    const cell = target.closest("[data-in-place]");
    if (cell) save(target.form, cell);
  });

  function save(form, cell) {
    if (form.dataset.isSent) return;
    form.dataset.isSent = "yes";
    // A check-in or a reward can safely be sent twice, so any failure falls back to the plain form.
    sendInPlace(form, cell).catch(() => form.submit());
  }

  // The ceremony is led by keys, wherever the focus has gone.
  document.addEventListener("keydown", (event) => {
    const key = event.key === " " ? "Space" : event.key;
    const button = [...document.querySelectorAll("[data-keys]")].find((one) =>
      one.dataset.keys.split(" ").includes(key),
    );
    if (!button || event.repeat || (key === "Space" && event.target.matches("button, summary"))) return;
    event.preventDefault();
    button.click();
  });

  const more = document.querySelector("details.more");
  document.addEventListener("click", ({ target }) => {
    if (!more.contains(target)) more.open = false;
  });
  more.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    more.open = false;
    more.querySelector("summary").focus();
  });

  // Sends a form and replaces only its cell. So a check-in keeps the desk's place in a long list, and saving
  // a reward keeps what is typed in the other rows.
  async function sendInPlace(form, cell) {
    const reply = await fetch(form.getAttribute("action"), {
      method: "POST",
      body: new FormData(form),
      // Before Chrome 68, no cookie is sent otherwise.
      credentials: "same-origin",
    });
    const html = await reply.text();
    const page = new DOMParser().parseFromString(html, "text/html");
    if (!page.getElementById(cell.id) || page.querySelector("[role=alert]")) {
      // A refusal is shown only once, so this very reply must be displayed. document.write runs its scripts.
      document.open();
      document.write(html);
      document.close();
      return scrollTo(0, 0);
    }
    const isElsewhere = document.activeElement !== document.body && !cell.contains(document.activeElement);
    for (const selector of [`#${cell.id}`, cell.dataset.inPlace].filter(Boolean))
      document.querySelector(selector).replaceWith(page.querySelector(selector));
    const button = document.querySelector(`#${cell.id} button`);
    if (button && !isElsewhere) button.focus();
  }

  // Where too many people are known for a page to hold, those who match are fetched as a name is typed.
  let lookUp;
  document.addEventListener("input", ({ target }) => {
    if (!target.list || !target.list.dataset.asTyped) return;
    clearTimeout(lookUp);
    lookUp = setTimeout(() => suggest(target, target.value), 100);
  });

  async function suggest(field, typed) {
    const address = `${field.list.dataset.asTyped}?q=${encodeURIComponent(typed)}`;
    const { names } = await (await fetch(address, { credentials: "same-origin" })).json();
    if (field.value !== typed) return;
    for (const option of field.list.querySelectorAll(".fetched")) option.remove();
    for (const name of names)
      field.list.append(
        Object.assign(document.createElement("option"), { value: name, className: "fetched" }),
      );
  }

  // The clipboard's newer interface needs HTTPS, which a hall lacks.
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      document.getElementById(button.dataset.copy).select();
      if (document.execCommand("copy")) button.textContent = button.dataset.done;
    });
  }

  // What is imported must be what the preview shows.
  for (const previewed of document.querySelectorAll("[data-previewed]")) {
    previewed.addEventListener("change", ({ target }) => {
      if (target.matches("[data-no-preview]")) return;
      const button = target.form.querySelector("[data-preview]");
      const row = target.closest("tr[id]");
      if (row) button.formAction = `${target.form.getAttribute("action")}#${row.id}`;
      button.click();
    });
  }

  // The bulk actions stay in view once a name is ticked.
  for (const bar of document.querySelectorAll("form.ticked")) {
    const tickAll = document.querySelector("[data-tick-all]");
    const count = bar.querySelector(".count");
    const boxes = () => [...document.querySelectorAll(`[form=${bar.id}]`)];
    const ticked = () => boxes().filter((box) => box.checked);
    function showCount() {
      bar.classList.toggle("in-use", ticked().length > 0);
      count.textContent = ticked().length || "";
    }
    tickAll.hidden = false;
    document.addEventListener("change", ({ target }) => {
      // Tick only the rows that the search has left on show.
      if (target === tickAll)
        for (const box of boxes()) box.checked = tickAll.checked && !box.closest("tr").hidden;
      showCount();
    });
    // Sorting loads the page again, so the ticks and the typed search are handed to it.
    document.addEventListener("click", ({ target }) => {
      const link = target.closest("[aria-sort] a");
      if (!link) return;
      sessionStorage.setItem(
        "ticked",
        ticked()
          .map((box) => box.value)
          .join(" "),
      );
      const query = new URLSearchParams(link.search);
      const search = document.querySelector("[data-filter]").value;
      if (search || query.has("q")) query.set("q", search);
      link.search = query;
    });
    const handed = new Set((sessionStorage.getItem("ticked") || "").split(" "));
    sessionStorage.removeItem("ticked");
    for (const box of boxes()) if (handed.has(box.value)) box.checked = true;
    // Going back, the browser ticks the boxes again, with no event.
    addEventListener("pageshow", showCount);
  }
})();
