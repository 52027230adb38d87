// The totals form: it shows a table's names as its number is typed, and Enter goes from field to field.
// At a stand the same form takes names too, and then has a field for the opponent.
(() => {
  const form = document.querySelector("[data-totals]");
  if (!form) return;
  const { game, version, sides } = form.elements;
  const table = form.elements.table || form.elements["game-first"];
  const opponent = form.elements["game-second"];
  const scores = ["first_score", "second_score"].map((name) => form.querySelector(`[name$=${name}]`));
  const echo = form.querySelector(".echo");
  const labels = scores.map((field) => field.labels[0]);
  const forfeits = [...form.querySelectorAll("[name=forfeit]")];
  const blanks = new Map([...labels, ...forfeits, echo].map((one) => [one, one.textContent.trim()]));
  let rows = [];
  let names = null;

  const takesNames = () => Boolean(opponent) && (!/^\d+$/.test(table.value.trim()) || opponent.value !== "");
  const having = (attribute) =>
    [...document.querySelectorAll(`[${attribute}]`)].filter(
      (one) => one.getAttribute(attribute) === table.value.trim(),
    );
  const namesIn = (row) =>
    row.dataset.first
      ? [row.dataset.first, row.dataset.second]
      : [...row.querySelectorAll(".name")].map((cell) => cell.textContent.trim());

  const isAwaited = (row) => row.dataset.status !== "confirmed";

  // The page's own tables come before those of the festival's other events, until its round is over.
  function rowsMeant() {
    const [own, others] = ["data-table", "data-any-table"].map(having);
    const isOver = ![...document.querySelectorAll("[data-table]")].some(isAwaited);
    return !own.length || (isOver && others.some(isAwaited)) ? others : own;
  }

  function chooseTable() {
    rows = takesNames() ? [] : rowsMeant();
    const row = rows.length === 1 ? rows[0] : null;
    for (const one of document.querySelectorAll("[data-table]")) one.classList.toggle("chosen", one === row);
    names = row && namesIn(row);
    for (const pair of [labels, forfeits])
      pair.forEach((one, side) => {
        one.textContent = names ? names[side] : blanks.get(one);
      });
    for (const field of [game, version, sides]) field.value = row ? row.dataset[field.name] : "";
    form.classList.toggle("takes-a-table", !takesNames());
    showEcho();
  }

  function warning() {
    if (rows.length > 1) return echo.dataset.several;
    if (rows.length) return isAwaited(rows[0]) ? "" : echo.dataset.taken;
    return table.value ? echo.dataset.noTable : "";
  }

  function showEcho() {
    const [a, b] = scores.map((field) => (/^\d{1,3}$/.test(field.value.trim()) ? Number(field.value) : NaN));
    const values = {
      name: names && names[Number(b > a)],
      high: Math.max(a, b),
      low: Math.min(a, b),
      spread: Math.abs(a - b),
    };
    const sentence = names && values.high >= 0 ? echo.dataset[a === b ? "draw" : "win"] : "";
    const told = [names && rows[0].dataset.event, sentence.replace(/{(\w+)}/g, (_, key) => values[key])];
    echo.textContent = takesNames() ? blanks.get(echo) : `${told.filter(Boolean).join(" · ")} ${warning()}`;
    echo.classList.toggle("hint", takesNames());
  }

  function fieldAfter(field) {
    if (field === table) return rows.length || (takesNames() && table.value) ? scores[0] : table;
    if (field === scores[0]) return takesNames() ? opponent : scores[1];
    // With no opponent and no total, a name is someone who arrives, and there is nothing more to type.
    return field === opponent && (opponent.value || scores[0].value) ? scores[1] : null;
  }

  table.addEventListener("input", () => {
    for (const asked of form.querySelectorAll(".which-game")) asked.remove();
    chooseTable();
  });
  for (const field of scores) field.addEventListener("input", showEcho);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // The table may have been published since its number was typed.
    if (event.target === table && !rows.length) chooseTable();
    const next = fieldAfter(event.target);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
  // A figure typed anywhere on the page starts a result, so the mouse is never needed to get back here.
  document.addEventListener("keydown", (event) => {
    if (
      /^\d$/.test(event.key) &&
      !event.ctrlKey &&
      !event.metaKey &&
      !event.target.matches("input, select, textarea")
    ) {
      table.focus();
      table.select();
    }
  });
  if (table.value) chooseTable();
})();
