import os

from django.core.wsgi import get_wsgi_application

from jarnac_site.translations import compile_catalogue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jarnac_site.settings")
compile_catalogue()
application = get_wsgi_application()

from jarnac_site import background  # noqa: E402  It needs the models.

background.start()
