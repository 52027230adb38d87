"""The routes of a festival's desk. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, path

from tournaments.views.desk.festival import overview, referee, settings, together

urlpatterns: list[URLPattern | URLResolver] = [
    path("", overview.festival_page, name="festival"),
    path("totals/", overview.enter_totals, name="enter_festival_totals"),
    path("pair/", together.pair_together, name="pair_together"),
    path("publish/", together.publish_together, name="publish_together"),
    path("clocks/", together.time_together, name="time_together"),
    path("rounds/print/", together.rounds_printout_page, name="print_together"),
    path("referee/", referee.queue_page, name="festival_referee"),
    path("settings/", settings.settings_page, name="festival_settings"),
    path("settings/save/", settings.save_festival, name="save_festival"),
    path("settings/copy/", settings.copy_festival, name="copy_festival"),
]
