"""Publishing at the desk and by command. `benchmarks.publishing` times the job that sends the files."""

from benchmarks.tour.steps import Scene, Steps
from benchmarks.tour.walking import pages
from publishing import store


def website(s: Scene) -> Steps:
    s.known |= {"subject": "tournament", "file": "index.html"}
    # No transaction undoes a destination, which is kept in a file. So each step sets its own.
    save = s("POST desk:save_destination", transport="folder", folder=s.folder / "www", language="fr")
    start = s("POST desk:go_online")
    yield save
    yield s("POST desk:test_destination").after(save).showing("^/")
    yield start.after(save)
    for call in ("POST desk:take_offline", "DELETE api:online"):
        yield s(call).after(save, start)
    yield s("POST desk:forget_destination", even_online=1).after(save, start)
    for step in pages(s, "^(desk|api):online"):
        yield step.of_every_sheet() if step.route.endswith("_zip") else step
    yield s.run("publish", "open", "--to", s.folder / "site.zip").of_every_sheet()
    store.forget(store.key_of(s.tournament))
