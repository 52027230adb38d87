"""Every route of tournaments: the core's, then each subject's. The site gives them their prefixes."""

from django.urls import URLPattern, URLResolver

from tournaments.api import urls as core_api
from tournaments.photos import urls as photos
from tournaments.stage import urls as stage
from tournaments.transfer import urls as transfer
from tournaments.views import urls as core_public
from tournaments.views.desk import urls as core_desk

public: list[URLPattern | URLResolver] = [
    *core_public.urlpatterns,
    *stage.public,
    *photos.public,
    *transfer.public,
]
desk: list[URLPattern | URLResolver] = [*core_desk.urlpatterns, *stage.desk, *photos.desk, *transfer.desk]
api: list[URLPattern | URLResolver] = [*core_api.urlpatterns, *stage.api, *photos.api, *transfer.api]
