import pytest

from tests.pages.desk import PostingDesk


@pytest.fixture
def desk(organiser):
    return PostingDesk(organiser)
