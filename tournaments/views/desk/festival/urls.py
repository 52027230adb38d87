"""The routes of a festival's desk. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, path

from tournaments.views.desk.setup import festivals

urlpatterns: list[URLPattern | URLResolver] = [
    path("", festivals.festival_page, name="festival"),
    path("save/", festivals.save_festival, name="save_festival"),
    path("copy/", festivals.copy_festival, name="copy_festival"),
]
