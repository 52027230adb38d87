"""The routes of a festival's desk. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, path

from tournaments.views.desk.festival import door, hall, overview, referee, settings, together

urlpatterns: list[URLPattern | URLResolver] = [
    path("", overview.festival_page, name="festival"),
    path("totals/", overview.enter_totals, name="enter_festival_totals"),
    path("pair/", together.pair_together, name="pair_together"),
    path("publish/", together.publish_together, name="publish_together"),
    path("clocks/", together.time_together, name="time_together"),
    path("rounds/print/", together.rounds_printout_page, name="print_together"),
    path("referee/", referee.queue_page, name="festival_referee"),
    path("hall/", hall.hall_page, name="festival_hall"),
    path("hall/emails/", hall.emails_page, name="festival_emails"),
    path("hall/poster/", hall.poster_page, name="festival_poster"),
    path("hall/table-numbers/", hall.table_numbers_page, name="festival_table_numbers"),
    path("hall/badges/", hall.badges_page, name="festival_badges"),
    path("hall/prizes/", hall.prizes_page, name="festival_prizes"),
    path("hall/certificates/", hall.certificates_page, name="festival_certificates"),
    path("door/", door.door_page, name="door"),
    path("door/find/", door.find_at_the_door, name="find_at_the_door"),
    path("door/<int:person_id>/", door.welcome, name="welcome"),
    path("door/list/", door.door_list_page, name="door_list"),
    path("settings/", settings.settings_page, name="festival_settings"),
    path("settings/save/", settings.save_festival, name="save_festival"),
    path("settings/copy/", settings.copy_festival, name="copy_festival"),
]
