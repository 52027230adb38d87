from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from tournaments.api import festival_hall, finals, people, standings, tournaments
from tournaments.api.entrants import entries, payments, roster
from tournaments.api.results import analysis, checks, games, refereeing
from tournaments.api.rounds import drafts, festival, free_play
from tournaments.web.view_traits import takes_long

of_tournament = [
    path("", tournaments.OneTournament.as_view(), name="tournament"),
    path("announcements/", tournaments.Announcements.as_view(), name="announcements"),
    path("entrants/", roster.Entrants.as_view(), name="entrants"),
    path("entrants/<int:number>/", roster.OneEntrant.as_view(), name="entrant"),
    path("entrants/<int:number>/substitute/", roster.Substitute.as_view(), name="substitute"),
    path("entrants/<int:number>/move/", roster.Move.as_view(), name="move_entrant"),
    path("entrants/<int:number>/payments/", payments.Payments.as_view(), name="payments"),
    path("entrants/<int:number>/payments/<int:position>/", payments.OnePayment.as_view(), name="payment"),
    path("entry-settings/", entries.EntrySettings.as_view(), name="entry_settings"),
    path("private-list/", entries.PrivateList.as_view(), name="private_list"),
    path("applications/", entries.Applications.as_view(), name="applications"),
    path("applications/<int:id>/", entries.OneApplication.as_view(), name="application"),
    path("categories/", entries.Categories.as_view(), name="categories"),
    path("categories/<int:id>/", entries.OneCategory.as_view(), name="category"),
    path("people/", people.People.as_view(), name="people"),
    path("people/<int:id>/merge/", people.MergePeople.as_view(), name="merge_people"),
    path("people/<int:id>/anonymise/", people.Anonymise.as_view(), name="anonymise"),
    path("people/<int:id>/unlisted/", people.Unlisted.as_view(), name="unlisted"),
    path("rounds/", drafts.Rounds.as_view(), name="rounds"),
    path("rounds/<int:number>/", drafts.OneRound.as_view(), name="round"),
    path("rounds/<int:number>/games/", drafts.RoundGames.as_view(), name="games"),
    path("rounds/<int:number>/publish/", drafts.Publish.as_view(), name="publish"),
    path("rounds/<int:number>/unpublish/", drafts.Unpublish.as_view(), name="unpublish"),
    path("pair-waiting/", free_play.PairWaiting.as_view(), name="pair_waiting"),
    path("end-of-play/", free_play.EndOfPlay.as_view(), name="end_of_play"),
    path("games/", free_play.Games.as_view(), name="all_games"),
    path("games/<int:id>/", games.OneGame.as_view(), name="game"),
    path("games/<int:id>/sheet/", games.GameSheet.as_view(), name="sheet"),
    path("games/<int:id>/analysis/", takes_long(analysis.GameAnalysis.as_view()), name="analysis"),
    path("games/<int:id>/result/", games.GameResult.as_view(), name="result"),
    path("games/<int:id>/submit/", games.Submit.as_view(), name="submit"),
    path("games/<int:id>/confirm/", games.Confirm.as_view(), name="confirm"),
    path("games/<int:id>/rule/", refereeing.Rule.as_view(), name="rule"),
    path("games/<int:id>/uphold/", games.Uphold.as_view(), name="uphold"),
    path("games/<int:id>/respell/", refereeing.Respell.as_view(), name="respell"),
    path("games/<int:id>/review/", refereeing.Review.as_view(), name="review"),
    path("games/<int:id>/rulings/", refereeing.Rulings.as_view(), name="rulings"),
    path("games/<int:id>/rulings/<int:ruling>/", refereeing.OneRuling.as_view(), name="ruling"),
    path("queue/", refereeing.Queue.as_view(), name="queue"),
    path("judge/", checks.Judge.as_view(), name="judge"),
    path("standings/", standings.Standings.as_view(), name="standings"),
    path("final-places/", standings.FinalPlaces.as_view(), name="final_places"),
    path("matches/", finals.Matches.as_view(), name="matches"),
    path("finalists/forfeits/", finals.FinalistsForfeits.as_view(), name="forfeits"),
    path("finalists/<int:number>/replacement/", finals.FinalistsSubstitute.as_view(), name="replacement"),
    path("open/", standings.OpenMatters.as_view(), name="open"),
    path("clubs/", standings.Clubs.as_view(), name="clubs"),
    path("records/", standings.Records.as_view(), name="records"),
]
of_hall = [
    path("programme/", festival_hall.Programme.as_view(), name="programme"),
    path("emails/", festival_hall.Emails.as_view(), name="emails"),
    path("press/", festival_hall.PressText.as_view(), name="press"),
    path("volunteers/", festival_hall.Volunteers.as_view(), name="volunteers"),
    path("volunteers/<int:user_id>/", festival_hall.OneVolunteer.as_view(), name="volunteer"),
]
docs = SpectacularSwaggerSplitView.as_view(
    url_name="api:schema", template_name="site/api_docs.html", title="Jarnac Festival API"
)
urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/", tournaments.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<slug:slug>/", include(of_tournament)),
    path("festivals/<slug:slug>/state/", festival.FestivalState.as_view(), name="festival_state"),
    path("festivals/<slug:slug>/pair/", festival.PairTogether.as_view(), name="pair_together"),
    path("festivals/<slug:slug>/publish/", festival.PublishTogether.as_view(), name="publish_together"),
    path("festivals/<slug:slug>/clocks/", festival.TimeTogether.as_view(), name="time_together"),
    path("festivals/<slug:slug>/", include(of_hall)),
    path("festivals/<slug:slug>/door/", payments.Door.as_view(), name="door"),
    path("festivals/<slug:slug>/door/<int:person_id>/", payments.Arrival.as_view(), name="arrival"),
    path("recheck/", checks.Recheck.as_view(), name="recheck"),
    path("schema/", takes_long(SpectacularAPIView).as_view(), name="schema"),
    path("docs/", docs, name="docs"),
]
