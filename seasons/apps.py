from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons.services import events, people, ratings
        from tournaments.selectors import typed_texts
        from tournaments.selectors.people import USES_OF_PEOPLE
        from tournaments.selectors.seeding import season_ratings_needed
        from tournaments.services.people.separating import people_separated
        from tournaments.services.writing import tournament_written

        USES_OF_PEOPLE.append(self.get_model("StartingRating")._default_manager.all)
        tournament_written.connect(events.renew_summary)
        season_ratings_needed.connect(ratings.ratings_that_seed)
        people_separated.connect(people.rate_the_stand_ins)
        typed_texts.register(*people.TYPED_TEXTS)
