from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons.selectors.starting import latest_listed
        from seasons.services import events, people, ratings
        from tournaments.selectors.entrants.seeding import listed_ratings_needed, season_ratings_needed
        from tournaments.selectors.people import typed_texts
        from tournaments.selectors.people.known import USES_OF_PEOPLE
        from tournaments.services.filling_in import filling_in
        from tournaments.services.people.directory import people_merging
        from tournaments.services.people.parting import people_parted
        from tournaments.services.people.separating import people_separated
        from tournaments.services.writing import tournament_written

        USES_OF_PEOPLE.append(self.get_model("StartingRating")._default_manager.all)
        tournament_written.connect(events.renew_summary)
        filling_in.connect(events.renew_old_summaries)
        filling_in.connect(ratings.make_missing_checkpoints)
        season_ratings_needed.connect(ratings.ratings_that_seed)
        listed_ratings_needed.connect(latest_listed)
        people_merging.connect(people.tell_which_rating_stays)
        people_merging.connect(people.renew_events_of_a_double)
        people_parted.connect(people.give_each_their_rating)
        people_separated.connect(people.rate_the_stand_ins)
        typed_texts.register(*people.TYPED_TEXTS)
