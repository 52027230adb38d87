from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons.services import events, ratings
        from tournaments.services.entrants.entering import entered_unseeded
        from tournaments.services.rounds.lifecycle import seeding_needed
        from tournaments.services.writing import tournament_written

        tournament_written.connect(events.renew_summary)
        seeding_needed.connect(ratings.seed_the_unrated)
        entered_unseeded.connect(ratings.seed)
