// Remembers whose phone this is, on the static copy, where no server can. A tournament then opens on their table,
// and a festival on their day. A name's link has `data-who`: a mark for each of its players.
(() => {
  const MOST_PEOPLE = 6;
  const YEAR = 365 * 24 * 3600;
  const status = document.getElementById("updated");
  const home = new URL(".", new URL(status.dataset.index, location.href));
  const KEY = `jarnac ${home.pathname}`;
  const isFestival = Boolean(document.querySelector("section[data-names]"));
  const names = () => [...document.querySelectorAll("li[data-name] a[data-who]")];
  const entriesOf = (who) =>
    names().filter((link) => who.split(" ").every((mark) => link.dataset.who.includes(mark)));

  // A browser may refuse its storage, in which case nobody is remembered.
  function recall() {
    try {
      return JSON.parse(localStorage.getItem(KEY)) || [];
    } catch (refusal) {
      return [];
    }
  }
  function keep(people) {
    try {
      localStorage.setItem(KEY, JSON.stringify(people.slice(0, MOST_PEOPLE)));
    } catch (refusal) {
      return;
    }
  }
  const without = (who) => recall().filter((other) => other !== who);

  // standings.js marks the rows that this cookie names.
  function markRows(links) {
    const rows = links.map((link) => link.dataset.row).join(".");
    document.cookie = `rows=${rows}; path=${home.pathname}; max-age=${rows ? YEAR : 0}; samesite=lax`;
  }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function drawPerson(holder, who, entries) {
    const name = entries[0].firstChild.textContent.trim();
    const part = add(holder, "section", { className: "own-entry" });
    if (isFestival) add(part, "h2", { textContent: name });
    for (const entry of isFestival ? entries : []) {
      const event = entry.closest("section").querySelector("h2").textContent;
      add(add(part, "h3"), "a", { href: entry.href, textContent: event });
      add(part, "div").dataset.borrows = entry.href;
    }
    const forget = { className: "quiet small", textContent: `${status.dataset.forget} · ${name}` };
    add(part, "button", forget).onclick = () => {
      keep(without(who));
      drawPeople();
    };
  }

  let drawn = "";
  const holder = document.createElement("div");
  function drawPeople() {
    const people = recall()
      .map((who) => [who, entriesOf(who)])
      .filter(([, entries]) => entries.length);
    markRows(people.length ? people[0][1] : []);
    const summary = people.map(([who, entries]) => `${who} ${entries.join()}`).join();
    if (summary === drawn) return;
    drawn = summary;
    holder.innerHTML = "";
    for (const [who, entries] of people) drawPerson(holder, who, entries);
    document.dispatchEvent(new Event("online:borrow"));
  }

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-who]");
    if (!link) return;
    keep([link.dataset.who, ...without(link.dataset.who)]);
    markRows([link, ...entriesOf(link.dataset.who)]);
  });

  const search = document.querySelector(".search");
  if (!search) return;
  search.hidden = false;
  const [own] = [].concat(...recall().map(entriesOf));
  if (own && !isFestival && !location.search.startsWith("?q=")) {
    markRows([own]);
    location.replace(own.href);
    return;
  }
  if (isFestival) status.after(holder);
  else search.after(holder);
  drawPeople();
  document.addEventListener("poll:updated", drawPeople);
  addEventListener("pageshow", drawPeople);
})();
