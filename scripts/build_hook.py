"""Compile the French catalogue into the wheel."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        catalogue = Path(self.root, "jarnac_site", "locale", "fr", "LC_MESSAGES", "django.po")
        polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
