"""What Test and the command make of Debian's OpenSSH and vsftpd."""

import pytest
import requests
from django.core.management import CommandError

from publishing.hosts.base import checking_certificates
from tests.day import Day, command
from tests.pages.desk import words
from tests.publishing.web_host import CLUBS_OWN, FTP_PORT, PASSWORD, SSH_PORT, web_host
from tests.publishing.website import Website, broken_links

pytestmark = [pytest.mark.drill, pytest.mark.django_db]


@pytest.fixture
def host(monkeypatch):
    with web_host() as host:
        monkeypatch.setenv("SSL_CERT_FILE", str(host.certificate))
        checking_certificates.cache_clear()
        yield host
    checking_certificates.cache_clear()


@pytest.mark.parametrize("transport", ["sftp", "ftps"])
def test_it_says_what_is_wrong_down_to_the_public_address(host, desk, transport):
    site = Website(desk, Day(2).fresh)

    def said(**changes):
        return words(site.save(**host.details(transport) | changes).text)

    if transport == "sftp":
        assert (
            f"This server is new here. Compare its key with the one that your host gives: {host.fingerprint}"
            in said()
        )
        assert "The test passed" in desk.click(site.page(), "Accept this key").text
    assert "refuses this user name or this password" in said(password="wrong")
    assert "Nothing answers at" in said(port=20_023)
    assert "The folder “no/such/folder” does not exist" in said(folder="no/such/folder")
    assert "does not let this user change" in said(folder="/usr")
    assert "they do not appear at" in said(folder="www/jeux")
    assert "does not answer" in said(address=f"http://{host.link.near}:20023/")
    assert "does not accept this kind of connection" in said(
        port=FTP_PORT if transport == "sftp" else SSH_PORT
    )
    assert "“index.html” is already there" in said(folder="www", address=f"http://127.0.0.1:{host.port}/")
    host.fill_the_disk()
    assert "no room left" in said()
    host.free_the_disk()
    assert "fetched back from the public address" in said()
    assert host.files().keys() == CLUBS_OWN.keys()


def test_ftp_sends_no_password_to_a_doubtful_server_unless_told_to(host, desk, monkeypatch):
    site = Website(desk, Day(2).fresh)

    def said(transport):
        return words(site.save(**host.details(transport)).text)

    assert "does not accept this kind of connection" in said("ftp")
    host.start_ftp(local_umask="077")
    assert "the public may not read them" in said("ftps")
    monkeypatch.delenv("SSL_CERT_FILE")
    checking_certificates.cache_clear()
    assert "certificate cannot be trusted, so the password was not sent" in said("ftps")
    host.start_ftp(ssl_enable="NO")
    assert "does not offer FTPS" in said("ftps")
    assert "The test passed" in said("ftp")


@pytest.mark.parametrize("transport", ["sftp", "ftps"])
def test_the_command_publishes_updates_and_removes(host, monkeypatch, tmp_path, transport):
    day, arguments = Day(6).play(), ["publish", "open", "--to", host.url(transport)]
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("JARNAC_PUBLISH_PASSWORD", PASSWORD)
    if transport == "sftp":
        with pytest.raises(CommandError, match="--host-key"):
            command(*arguments)
        command(*arguments, "--host-key", host.fingerprint)
    command(*arguments)
    sent = host.link.bytes_sent
    command(*arguments)
    assert host.link.bytes_sent - sent < 20_000
    day.score(day.open_round()[0], 321, 123)
    command(*arguments)
    assert "321–123" in words(requests.get(host.address + "pairings.html", timeout=9).content.decode())
    assert broken_links(host.folder) == []
    command(*arguments, "--remove")
    assert host.files().keys() == CLUBS_OWN.keys()
    assert [one.name for one in host.folder.iterdir()] == ["affiche.pdf"]
