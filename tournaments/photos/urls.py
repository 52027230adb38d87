"""The routes of photos. In each list a page comes first, then its actions."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.photos import api as calls
from tournaments.photos.views import confirming, from_the_table, pile

of_photos = [
    path("", pile.photos_page, name="photos"),
    path("add/", pile.add_photos, name="add_photos"),
    path("read-again/", pile.read_photos_again, name="read_photos_again"),
    path("clear/", pile.clear_photos, name="clear_photos"),
    path("<int:photo_id>/", confirming.photo_page, name="photo"),
    path("<int:photo_id>/image.jpg", pile.photo_image, name="photo_image"),
    path("<int:photo_id>/assign/", confirming.assign_photo, name="assign_photo"),
    path("<int:photo_id>/left/", confirming.say_who_is_left, name="say_who_is_left"),
    path("<int:photo_id>/confirm/", confirming.confirm_photo, name="confirm_photo"),
    path("<int:photo_id>/keep/", confirming.keep_photo, name="keep_photo"),
    path("<int:photo_id>/delete/", confirming.delete_photo, name="delete_photo"),
]
public = [
    path("r/<slug:code>/photo/", from_the_table.send_photo, name="send_photo"),
]
desk: list[URLPattern | URLResolver] = [
    path("f/<slug:slug>/referee/photos/", pile.festival_photos_page, name="festival_photos"),
    path("f/<slug:slug>/referee/photos/add/", pile.add_festival_photos, name="add_festival_photos"),
    path("t/<slug:slug>/referee/photos/", include(of_photos)),
    path("t/<slug:slug>/rounds/games/<int:game_id>/photo/", pile.add_game_photo, name="add_game_photo"),
]
of_api = [
    path("photos/", calls.Photos.as_view(), name="photos"),
    path("photos/add/", calls.AddedPhotos.as_view(), name="add_photos"),
    path("photos/<int:id>/", calls.OnePhoto.as_view(), name="photo"),
    path("photos/<int:id>/confirm/", calls.ConfirmPhoto.as_view(), name="confirm_photo"),
    path("photos/<int:id>/image.jpg", calls.ImageOfPhoto.as_view(), name="photo_image"),
]
api = [path("tournaments/<slug:slug>/", include(of_api))]
