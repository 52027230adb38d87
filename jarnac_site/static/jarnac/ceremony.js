// The space bar reveals the ceremony on this screen. If an organiser is signed in, the other screens follow.
(() => {
  const STEPS = { " ": 1, ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
  const ECHO_SECONDS = 3;
  const holder = () => document.getElementById("staged");
  const stepShown = () => {
    const slide = document.querySelector("[data-step]");
    return slide ? Number(slide.dataset.step) : -1;
  };
  let stepOfServer = stepShown();
  let lastRevealed = stepOfServer;
  // The slide that was asked for on this screen. It stays until the server moves the ceremony itself.
  let own = null;
  let sharing = Promise.resolve();

  function reveal() {
    const slide = document.querySelector("[data-step]");
    if (slide && stepShown() !== lastRevealed) slide.classList.add("entering");
    lastRevealed = stepShown();
    document.dispatchEvent(new Event("slide:shown"));
  }

  function load(asked) {
    fetch(holder().dataset.slides.replace(/0\/$/, `${asked.step}/`), { credentials: "same-origin" })
      .then((reply) => (reply.ok ? reply.text() : Promise.reject(reply)))
      .then((html) => {
        if (own !== asked) return;
        holder().innerHTML = asked.html = html;
        reveal();
      })
      // The next press asks for the same slide, so that no prize is skipped.
      .catch(() => own === asked && (own = { step: stepShown(), html: holder().innerHTML, at: 0 }));
  }

  function share(step, seen) {
    const [, token] = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/) || [];
    if (!token) return;
    const address = holder().dataset.share;
    const headers = { "X-CSRFToken": token, "Content-Type": "application/x-www-form-urlencoded" };
    const post = { method: "POST", credentials: "same-origin", redirect: "manual", headers };
    sharing = sharing
      .then(() => fetch(address, Object.assign({ body: `from_stage=1&step=${step}&seen=${seen}` }, post)))
      .catch(() => {});
  }

  document.addEventListener("keydown", (event) => {
    const isFree = event.target === document.body && !event.repeat;
    if (!STEPS[event.key] || !isFree || !holder().dataset.slides) return;
    event.preventDefault();
    const seen = own ? own.step : stepShown();
    const step = seen + STEPS[event.key];
    if (step < 0 || step > Number(holder().dataset.lastStep)) return;
    load((own = { step, at: performance.now() }));
    share(step, seen);
  });

  document.addEventListener("poll:updated", () => {
    const hasMoved = stepShown() !== stepOfServer;
    stepOfServer = stepShown();
    // Just after a press, the server may only be telling of the press before.
    const isEcho = own && performance.now() - own.at < ECHO_SECONDS * 1000;
    if (!holder().dataset.slides || (own && own.step === stepOfServer) || (hasMoved && !isEcho)) own = null;
    if (own && own.html) holder().innerHTML = own.html;
    if (own) load(own);
    reveal();
  });
})();
