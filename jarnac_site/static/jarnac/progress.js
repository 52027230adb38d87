// Shows how far a form's work has got, once it has lasted a second. The form is sent as usual.
(() => {
  const { address, waiting } = document.currentScript.dataset;
  const SILENT_MS = 1000;
  const POLL_MS = 500;
  let box = null;

  function add(parent, tag, attributes) {
    const element = parent.appendChild(document.createElement(tag));
    for (const name of Object.keys(attributes)) element.setAttribute(name, attributes[name]);
    return element;
  }

  function stop() {
    if (box) box.remove();
    box = null;
  }

  function follow(ticket) {
    stop();
    const own = (box = add(document.body, "div", { class: "working" }));
    const line = add(own, "p", {});
    // Only the step is read aloud. Its count changes too often, and is in the bar.
    const step = add(line, "strong", { id: "working-step", "aria-live": "polite" });
    const count = add(line, "span", {});
    const bar = add(own, "progress", { "aria-labelledby": step.id, hidden: "" });

    function show(news) {
      if (news.has_ended) return stop();
      own.classList.add("shown");
      bar.hidden = false;
      if (step.textContent !== news.step) step.textContent = news.step;
      count.textContent = news.total ? `${news.done} / ${news.total}` : "";
      if (news.total) Object.assign(bar, { max: news.total, value: news.done });
      else bar.removeAttribute("value");
    }

    function poll() {
      if (box !== own) return;
      // Some browsers make no request while they wait for a page, so a first message is shown without one.
      if (bar.hidden) show({ step: waiting });
      fetch(`${address}?of=${ticket}`, { credentials: "same-origin" })
        .then((reply) => reply.json())
        .then((news) => box === own && news && show(news))
        .catch(() => {})
        .then(() => setTimeout(poll, POLL_MS));
    }
    setTimeout(poll, SILENT_MS);
  }

  // On the window, so as to come after the scripts that may stop the form.
  addEventListener("submit", ({ target: form, defaultPrevented }) => {
    const isFollowed = form.getAttribute("method") === "post" || "progress" in form.dataset;
    if (defaultPrevented || !isFollowed || form.hasAttribute("target")) return;
    const field =
      form.elements.progress_ticket || add(form, "input", { type: "hidden", name: "progress_ticket" });
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    field.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    follow(field.value);
  });
  addEventListener("pagehide", stop);
  addEventListener("keydown", ({ key }) => key === "Escape" && stop());
})();
