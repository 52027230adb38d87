"""A `rediss://` address, against a real Redis that speaks TLS alone."""

import re

import pytest
from redis import Redis

from tests.hosting import WORKER
from tests.laptop import ROOT, Laptop
from tests.programs import free_port, redis, self_signed, wait_for

pytestmark = pytest.mark.drill
USE_REDIS = """
from tournaments.runtime import shared_redis
from tournaments.web import phone_test, throttle
from tournaments.services.jobs import TASK_NAME

shared_redis.PATIENCE_SECONDS = 30
throttle.note_try("someone", 60)
phone_test.note_arrival("a-phone")
shared_redis.wake_a_worker(TASK_NAME)
"""
REFUSED = {
    "unknown signer": ("IP:127.0.0.1", "", "self.signed certificate"),
    "another name": ("DNS:other.example", "?ssl_ca_certs={}", "mismatch"),
    "in Celery's spelling": ("DNS:other.example", "?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={}", "mismatch"),
}


def site_of(folder, port, options):
    return Laptop(folder, REDIS_URL=f"rediss://127.0.0.1:{port}/0{options}", PYTHONPATH=str(ROOT))


def own_client(port):
    return Redis("127.0.0.1", port, ssl=True, ssl_cert_reqs="none", decode_responses=True)


def test_a_trusted_certificate_serves_the_throttles_the_phone_test_and_the_worker(tmp_path):
    certificate, port = self_signed(tmp_path / "redis.pem", "IP:127.0.0.1"), free_port()
    site = site_of(tmp_path, port, f"?ssl_ca_certs={certificate}").with_a_tournament()
    with redis(port, certificate), own_client(port) as client:
        assert site.attempt("shell", "--command", USE_REDIS).stderr == ""
        assert (len(client.keys("jarnac:*")), client.llen("celery")) == (2, 1)
        with site.started(*WORKER):
            wait_for(lambda: not client.llen("celery"))


@pytest.mark.parametrize(("name", "options", "cause"), REFUSED.values(), ids=REFUSED)
def test_nothing_is_sent_to_a_redis_whose_certificate_is_wrong(tmp_path, name, options, cause):
    certificate, port = self_signed(tmp_path / "redis.pem", name), free_port()
    site = site_of(tmp_path, port, options.format(certificate))
    with redis(port, certificate), own_client(port) as client:
        complaints = site.attempt("shell", "--command", USE_REDIS).stderr.splitlines()
        assert [bool(re.search(cause, line)) for line in complaints] == [True, True]
        with site.started(*WORKER) as worker:
            wait_for(lambda: re.search(cause, worker.log.read_text()), 30)
        assert client.keys() == []
