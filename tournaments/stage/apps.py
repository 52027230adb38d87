from django.apps import AppConfig


class StageConfig(AppConfig):
    name = "tournaments.stage"

    def ready(self) -> None:
        from tournaments.services.rounds.lifecycle import round_published
        from tournaments.services.writing import WATCHERS
        from tournaments.stage.services.ceremony_place import keeping_the_ceremonys_place
        from tournaments.stage.services.screens import clear_for_a_new_round

        WATCHERS.append(keeping_the_ceremonys_place)
        round_published.connect(clear_for_a_new_round)
