// Replaces a hint by a line of text that takes long to work out, so that the page need not wait for it.
for (const hint of document.querySelectorAll("[data-filled-from]")) {
  const request = new XMLHttpRequest();
  request.onload = () => {
    if (request.status === 200 && request.responseText) hint.textContent = request.responseText;
  };
  request.open("GET", hint.dataset.filledFrom);
  request.send();
}
