import re

from scripts import untranslated
from tests.laptop import ROOT

TEMPLATE_CODE = r"(?s){% block (?:body_class|step_look) %}(?:{% if [^%]*%})?[\w\s]*|{% blocktranslate.*?endblocktranslate %}|{[%{#].*?[%}#]}"
HTML = r'(?s)<style>.*?</style>|<code>.*?</code>|<(?:"[^"]*"|[^>"])*>'
SAME_IN_BOTH = {"Jarnac", "Festival", "English", "Français", "Excel", "CSV", "http"}


def test_every_marked_string_has_a_sound_french_translation():
    assert [*untranslated.missing(untranslated.SOURCES), *untranslated.faulty()] == []


def test_no_template_holds_words_that_are_not_marked():
    for path in (ROOT / "templates").rglob("*.html"):
        text = re.sub(HTML, " ", re.sub(TEMPLATE_CODE, " ", path.read_text(encoding="utf-8")))
        assert set(re.findall(r"[^\W\d_]{2,}", text)) <= SAME_IN_BOTH, path
