import io

import pytest
from django.core.management import call_command
from django.utils import translation


@pytest.fixture
def run(tmp_path):
    """Run an import's command on a text, and give what it printed."""

    def run(name, slug, text):
        (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
        said = io.StringIO()
        with translation.override("en"):
            call_command(name, slug, path, stdout=said, stderr=said)
        return said.getvalue()

    return run
