"""A day whose `load` imports a list of players by the command."""

from tests.day import Day, command


def day_that_loads_lists(tmp_path):
    day = Day()

    def load(text):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        command("import_players", "open", tmp_path / "list.csv")

    day.load = load
    return day
