"""The desk's pages for publishing, the job turn by turn, and what a reader finds in a host's folder."""

import posixpath
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.urls import reverse

from publishing import store
from publishing.copy import INDEX
from publishing.job import Courier
from tests.pages.desk import words
from tests.publishing.copies import Tags
from tournaments.services.setup import staff
from tournaments.services.writing import Actor


class Website:
    def __init__(self, desk, subject, folder=None):
        self.desk, self.subject, self.folder, self.key = desk, subject, folder, store.key_of(subject)

    def address(self, route, *more):
        return reverse(f"desk:{route}", args=[store.kind_of(self.subject), self.subject.slug, *more])

    def page(self, route="online"):
        return self.desk.client.get(self.address(route))

    def post(self, route, **fields):
        return self.desk.client.post(self.address(route), fields, follow=True)

    def save(self, **fields):
        given = {"transport": "folder", "folder": self.folder, "language": "en"} | fields
        return self.post("save_destination", **given)

    def go_online(self, **fields):
        self.save(**fields)
        self.desk.click(self.page("online_consent"), "Publish, and keep")
        return self.catch_up()

    def courier(self):
        return Courier(store.publication(self.key))

    def catch_up(self, courier=None):
        """Do the job's work, as after a restart unless a courier is given."""
        courier = courier or self.courier()
        assert not all(courier.turn() for _turn in range(200))
        return self

    def call(self, method="get"):
        festival = getattr(self.subject, "festival", self.subject)
        token = staff.create_token(Actor(User.objects.get(username="owner")), festival, "test")
        address = reverse("api:online", args=[store.kind_of(self.subject), self.subject.slug])
        return getattr(self.desk.client, method)(address, headers={"Authorization": f"Bearer {token}"})

    def says(self):
        return words(self.page().text)

    def files(self):
        found = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in found}

    def holding(self, text):
        return [path for path, content in self.files().items() if text.encode() in content]


def broken_links(folder):
    """Follow every link from the first page, and list those that lead to no file or to half of one."""
    waiting, broken = [INDEX] if (folder / INDEX).exists() else [], []
    for page in waiting:
        html = (folder / page).read_text(encoding="utf-8")
        if not html.rstrip().endswith("</html>"):
            broken.append(page)
        for parts in map(urlsplit, Tags(html).addresses):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(page), parts.path))
            if parts.scheme or not parts.path or target in waiting:
                continue
            if not (folder / target).is_file():
                broken.append((page, target))
            elif target.endswith(".html"):
                waiting.append(target)
    return broken
