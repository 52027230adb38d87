from django.urls import URLPattern, URLResolver, include, path

from publishing import api as calls
from publishing import views

_at_desk = [
    path("", views.online_page, name="online"),
    path("save/", views.save_destination, name="save_destination"),
    path("test/", views.test_destination, name="test_destination"),
    path("consent/", views.consent_page, name="online_consent"),
    path("preview/<path:file>", views.preview, name="online_preview"),
    path("site.zip", views.zip_file, name="online_zip"),
    path("start/", views.go_online, name="go_online"),
    path("remove/", views.take_offline, name="take_offline"),
    path("forget/", views.forget_destination, name="forget_destination"),
]
desk: list[URLPattern | URLResolver] = [
    path("online/<slug:subject>/<slug:slug>/", include(_at_desk)),
    path("online/stranded/", views.settle_stranded, name="settle_stranded"),
]
api: list[URLPattern | URLResolver] = [
    path("online/<slug:subject>/<slug:slug>/", calls.OnlineCopy.as_view(), name="online"),
    path("online/<slug:subject>/<slug:slug>/site.zip", calls.OnlineZip.as_view(), name="online_zip"),
]
