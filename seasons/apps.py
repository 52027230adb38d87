from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons.services import events, ratings
        from tournaments.selectors.seeding import season_ratings_needed
        from tournaments.services.writing import tournament_written

        tournament_written.connect(events.renew_summary)
        season_ratings_needed.connect(ratings.ratings_that_seed)
