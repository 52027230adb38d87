from pathlib import Path

import pytest

# So that a chapter's failed assertion shows its values, as a test's does.
pytest.register_assert_rewrite(*(f"{__name__}.{file.stem}" for file in Path(__file__).parent.glob("*.py")))
