// Swagger UI leaves its title outside any landmark, where a screen reader would pass over it.
new MutationObserver(() =>
  document.querySelector(".information-container")?.setAttribute("role", "banner"),
).observe(document.body, { childList: true, subtree: true });
