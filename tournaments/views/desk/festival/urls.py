"""The routes of a festival's desk. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, path

from tournaments.views.desk.festival import overview, settings

urlpatterns: list[URLPattern | URLResolver] = [
    path("", overview.festival_page, name="festival"),
    path("settings/", settings.settings_page, name="festival_settings"),
    path("settings/save/", settings.save_festival, name="save_festival"),
    path("settings/copy/", settings.copy_festival, name="copy_festival"),
]
