// Shows the page that the anchor names in a file of the static copy. CSS does so too, until an update replaces
// the element. It also fills each `data-borrows` with the player's table and rank, from the file that it links to.
(() => {
  const siteName = document.title.slice(document.title.indexOf(" · "));
  // By address, what was borrowed last, so that an update leaves no gap while it is fetched again.
  const borrowed = {};

  function fill(holder) {
    const html = borrowed[holder.dataset.borrows];
    if (html && holder.innerHTML !== html) holder.innerHTML = html;
    // Each of a festival's events has the announcements that were made to them all.
    const said = [...document.querySelectorAll("[data-borrows] > .announcement")];
    for (const one of said) one.hidden = one !== said.find((other) => other.textContent === one.textContent);
  }

  function borrow() {
    const holders = [...document.querySelectorAll("[data-borrows]")].filter((one) => one.offsetParent);
    for (const holder of location.protocol === "file:" ? [] : holders) {
      const address = (holder.dataset.borrows = holder.dataset.borrows || holder.querySelector("a").href);
      const [file, anchor] = address.split("#");
      fill(holder);
      const request = new XMLHttpRequest();
      request.onload = () => {
        const section = request.response && request.response.getElementById(anchor);
        if (!section) return;
        const isOnACard = Boolean(holder.closest(".one"));
        const shownAlready = isOnACard ? "h1, .substitution, .menu" : "h1";
        for (const part of section.querySelectorAll(shownAlready)) part.remove();
        // A day also has what heads the file: the announcements, and the link to a live game.
        const parts = [...section.parentNode.children];
        const heading = parts.slice(0, parts.indexOf(request.response.querySelector(".one")));
        if (!isOnACard) section.prepend(...heading);
        for (const link of section.querySelectorAll("a")) link.setAttribute("href", link.href);
        borrowed[address] = section.innerHTML;
        fill(holder);
      };
      request.open("GET", `${file}?${Date.now()}`);
      request.responseType = "document";
      request.send();
    }
  }

  function show() {
    for (const section of document.querySelectorAll(".one")) {
      const isShown = location.hash === `#${section.id}`;
      section.classList.toggle("shown", isShown);
      if (!isShown) continue;
      const heading = section.querySelector("h1");
      if (heading) document.title = heading.textContent + siteName;
      document.dispatchEvent(new Event("slide:shown"));
    }
    borrow();
  }

  // Safari before 14.1 has no scroll-margin.
  function open() {
    show();
    if (document.querySelector(".one.shown")) scrollTo(0, 0);
  }
  addEventListener("hashchange", open);
  document.addEventListener("poll:updated", show);
  document.addEventListener("online:changed", borrow);
  document.addEventListener("online:borrow", borrow);
  open();
})();
