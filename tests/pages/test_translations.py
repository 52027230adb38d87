import re
import shutil
import subprocess
import sys

import polib

from jarnac_site.translations import CATALOGUE
from tests.laptop import ROOT
from tests.programs import find

PLACEHOLDER = re.compile(r"%\(\w+\)|\{\w+\}")
CLASSES = r"{% block (?:body_class|step_look) %}(?:{% if [^%]*%})?[\w\s]*"
TEMPLATE_CODE = "(?s)" + CLASSES + r"|{% blocktranslate.*?endblocktranslate %}|{[%{#].*?[%}#]}"
HTML = r'(?s)<style>.*?</style>|<code>.*?</code>|<(?:"[^"]*"|[^>"])*>'
SAME_IN_BOTH = {"Jarnac", "Festival", "English", "Français", "Excel", "CSV", "http"}


def strings_in(catalogue):
    return sorted((entry.msgid, entry.msgid_plural, entry.msgctxt or "") for entry in polib.pofile(catalogue))


def test_the_catalogue_holds_each_marked_string_once_and_no_other(tmp_path):
    """If it fails, run `manage.py makemessages`."""
    find("xgettext")
    copy = tmp_path / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "docs", "formats"))
    subprocess.run([sys.executable, "manage.py", "makemessages"], cwd=copy, check=True)
    assert strings_in(CATALOGUE) == strings_in(copy / CATALOGUE.relative_to(ROOT))


def test_no_string_is_untranslated_fuzzy_or_obsolete():
    assert [entry.msgid for entry in polib.pofile(CATALOGUE) if not entry.translated()] == []


def test_every_translation_keeps_its_placeholders():
    for entry in polib.pofile(CATALOGUE):
        french = entry.msgstr + "".join(entry.msgstr_plural.values())
        english = entry.msgid + entry.msgid_plural
        assert set(PLACEHOLDER.findall(french)) == set(PLACEHOLDER.findall(english)), entry.msgid


def test_no_template_holds_words_that_are_not_marked():
    for path in (ROOT / "templates").rglob("*.html"):
        text = re.sub(HTML, " ", re.sub(TEMPLATE_CODE, " ", path.read_text(encoding="utf-8")))
        assert set(re.findall(r"[^\W\d_]{2,}", text)) <= SAME_IN_BOTH, path
