from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from jarnac_site import accounts, running
from tournaments.management.base import ProductCommand


class Command(ProductCommand):
    help = _("Print a link that signs the owner in, once, within ten minutes.")

    def run(self, **options: Any) -> None:
        address = settings.JARNAC_URL or running.last_address() or "http://127.0.0.1:8000"
        self.stdout.write(address + accounts.new_link(accounts.owner()))
