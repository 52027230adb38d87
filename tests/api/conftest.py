from urllib.parse import urljoin

import pytest
from django.contrib.auth.models import User

from tests.day import Day
from tournaments.services.setup import staff
from tournaments.services.writing import Actor


@pytest.fixture
def day(db):
    return Day(3)


@pytest.fixture
def call(client, day):
    """Calls under tournaments/, or beside it with "../", with the owner's token."""
    token = staff.create_token(Actor(User.objects.create_superuser("owner")), day.tournament.festival, "test")

    def send(method, path, status=200, headers=None, **body):
        reply = getattr(client, method)(
            urljoin("/api/v1/tournaments/", path),
            body,
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}", **(headers or {})},
        )
        assert reply.status_code == status, reply.text
        return reply.json() if reply.get("Content-Type") == "application/json" else reply.content

    return send
