import re
from typing import Any

from django.core.management.commands import makemessages

from jarnac_site.translations import CATALOGUE


class Command(makemessages.Command):
    """Django's `makemessages`, with the options that keep the French catalogue's changes small.

    Entries are sorted, and carry no file name or date. So moving code changes nothing, and two
    branches that add strings seldom conflict.
    """

    msguniq_options = [*makemessages.Command.msguniq_options, "--sort-output"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {"all": True, "no_location": True, "no_wrap": True, "no_obsolete": True}
        options["ignore_patterns"] += ["benchmarks", "data", "dist", "scripts", "tests"]
        super().handle(*args, **options)
        undated = re.sub(rb'"POT-Creation-Date: .*\n', b"", CATALOGUE.read_bytes(), count=1)
        CATALOGUE.write_bytes(undated)
