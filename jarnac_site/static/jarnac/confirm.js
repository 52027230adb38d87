// Confirming a photo: the cursor visits the doubtful fields alone, and a likely word is one key away.
(() => {
  const form = document.querySelector("[data-confirm]");
  // Escape skips the photo, unless a sheet is being typed, which a stray key would lose.
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("[data-sheet]"))
      document.querySelector("[data-skip]").click();
  });
  if (!form) return;
  const FIELD = "input[type=text], select";
  const confirmButton = form.querySelector("[data-main-button]");
  const stops = [...form.querySelectorAll("[data-doubtful]")].map((row) => row.querySelector(FIELD));
  const rowOf = (field) => field.closest(".typed-row, [data-doubtful]") || field.parentNode;

  function goTo(field) {
    field.focus({ preventScroll: true });
    if (field.select) field.select();
    if (field !== confirmButton) field.scrollIntoView({ block: "center" });
  }

  function goOnFrom(field) {
    rowOf(field).classList.add("seen");
    const isLater = (other) => field.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const unseen = stops.filter((stop) => !rowOf(stop).classList.contains("seen"));
    goTo(unseen.find(isLater) || unseen[0] || confirmButton);
  }

  function takeLikely(button) {
    const field = rowOf(button).querySelector(FIELD);
    field.value = button.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    goOnFrom(field);
  }

  // Keys 1 to 3 are also known by their position, since a French keyboard needs Shift for its figures.
  function likelyFor(event) {
    const buttons = rowOf(event.target).querySelectorAll(".likely button");
    if (event.target.inputMode === "numeric") return event.key === "=" ? buttons[0] : null;
    const figure = /^(?:Digit|Numpad)?([1-3])$/.exec(event.code) || /^([1-3])$/.exec(event.key);
    return figure && buttons[figure[1] - 1];
  }

  form.addEventListener("keydown", (event) => {
    // A key held down must not confirm sheets that nobody saw.
    if (event.key === "Enter" && event.repeat) return event.preventDefault();
    if (event.key === "Enter" && event.ctrlKey) return confirmButton.click();
    if (!event.target.matches(FIELD) || event.ctrlKey || event.metaKey) return;
    const likely = likelyFor(event);
    if (likely || event.key === "Enter") event.preventDefault();
    if (likely) takeLikely(likely);
    else if (event.key === "Enter") goOnFrom(event.target);
  });
  // Safari gives a button no focus, so its row would lose it and fold before the click.
  form.addEventListener("mousedown", (event) => event.target.closest(".likely") && event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    const button = target.closest(".likely button");
    if (button) takeLikely(button);
  });

  for (const likely of form.querySelectorAll(".likely")) likely.hidden = false;
  const refused =
    document.querySelector("[role=alert], #id_reason[aria-invalid]") &&
    form.querySelector("[aria-invalid=true]");
  goTo(refused || stops[0] || confirmButton);
})();
