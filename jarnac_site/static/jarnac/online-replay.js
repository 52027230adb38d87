// Replays a game on the static copy. Each move of the list holds what it changed on the two boards.
(() => {
  const [LINES, COLUMNS] = [8, 9];

  function span(look, text = "") {
    return Object.assign(document.createElement("span"), { className: look, textContent: text });
  }

  function drawTiles(board, lines) {
    board.innerHTML = "";
    for (let row = 0; row < Math.max(LINES, lines.length); row += 1) {
      const [word = "", points = ""] = (lines[row] || "").split(" ");
      const line = span("line");
      for (let at = 0; at < COLUMNS; at += 1) line.append(span(word[at] ? "tile" : "hole", word[at]));
      line.append(span("points", points));
      line.setAttribute("role", "img");
      line.setAttribute(
        word ? "aria-label" : "aria-hidden",
        word ? `${word}, ${parseInt(points, 10)}` : "true",
      );
      board.appendChild(document.createElement("li")).append(line);
    }
  }

  function show() {
    const moves = [...document.querySelectorAll("#moves li")];
    const step = moves.findIndex((move) => location.hash === `#${move.id}`) + 1 || 1;
    const replay = document.getElementById("replay");
    if (!replay || !moves.length) return;
    const position = Object.assign({}, ...moves.slice(0, step).map((move) => move.dataset));
    replay.querySelectorAll(".board").forEach((board, side) => {
      const words = position[`words${side}`] || "";
      drawTiles(board.querySelector("ol"), words.split(","));
      board.querySelector("[data-steals]").hidden = !words.includes("*");
      board.querySelector(".total").textContent = position[`total${side}`];
      board.querySelector("[data-rack] span").textContent = position[`rack${side}`] || "";
      board.querySelector("[data-rack]").hidden = !position[`rack${side}`];
    });
    replay.querySelector(".move span").textContent = `${step}/${moves.length}`;
    replay.querySelector(".move strong").textContent = moves[step - 1].textContent;
    const [back, next, end] = replay.querySelectorAll("nav a");
    back.href = `#step-${Math.max(step - 1, 1)}`;
    next.href = step < moves.length ? `#step-${step + 1}` : end.href;
    replay.hidden = false;
    document.getElementById("moves").hidden = true;
  }

  addEventListener("hashchange", show);
  document.addEventListener("poll:updated", show);
  show();
})();
