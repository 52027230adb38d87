"""Takes a step, cold, and measures its processor time, its queries and the sheets that it parses."""

import io
import json
import re
import resource
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from html import unescape
from typing import Any
from unittest.mock import patch
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client, TestCase

from benchmarks.site_rows import OWNER
from benchmarks.tour.steps import Scene, Step, Upload, undone
from games import analysis_cache
from games.engine import notation
from jarnac_site.views.signin import CAME_BY_LINK
from publishing.copy import pages as copied_pages
from tests.pages.desk import DrawnForms, words
from tournaments.models import Festival, Job, Tournament
from tournaments.models.festival import new_revision
from tournaments.services import jobs
from tournaments.services.setup import staff
from tournaments.transfer.exports import workbooks

# A statement with so many values is a batch, and its repeats are not counted.
BATCH = 100
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|tournaments_sentform)')
PLACEHOLDERS = re.compile(r"(\(?(%s|NULL)\)?(, )?)+|(WHEN .*? THEN %s )+|(?<=SAVEPOINT ).*")
AGREEMENT = re.compile(r'name="agreed"\s+value="([^"]*)"')


class NotExercised(Exception):
    """The step was refused, or changed nothing, so its time would mean nothing."""


@dataclass
class Reading:
    seconds: float = 0
    sheets: int = 0
    # Each statement, with how many values it had.
    statements: list[tuple[str, int]] = field(default_factory=list)
    content: bytes = b""

    @property
    def shapes(self) -> Counter[str]:
        """How often each statement ran, whatever its values. One that runs in batches counts once."""
        shaped = [(PLACEHOLDERS.sub("…", sql), values) for sql, values in self.statements]
        batched = {shape for shape, values in shaped if values >= BATCH}
        return Counter(shape for shape, _values in shaped if shape not in batched) + Counter(batched)

    @property
    def queries(self) -> int:
        return self.shapes.total()


class Meter:
    """Takes steps and measures them.

    `around` gives a context, such as a profiler, for the measured part alone.
    """

    def __init__(self, scene: Scene, around: Callable[[], Any] = nullcontext) -> None:
        self.around, actor = around, scene.builder.actor
        self.client = Client(HTTP_HOST="127.0.0.1", HTTP_ACCEPT_LANGUAGE="fr")
        self._sign_in()
        self.tokens = {one.slug: staff.create_token(actor, one, "Tour") for one in Festival.objects.all()}

    def _sign_in(self) -> None:
        """Sign the client in as the owner, who came by a link and has no password."""
        self.client.force_login(User.objects.get(username=OWNER))
        session = self.client.session
        session[CAME_BY_LINK] = True
        session.save()
        self.signed_in = deepcopy(self.client.cookies)

    def take(self, step: Step) -> Reading:
        """Measure a step, and undo it. One that is outside any scene's transaction is not undone."""
        if not connection.in_atomic_block:
            self._sign_in()  # A restore signs everyone out.
        with undone() if connection.in_atomic_block else nullcontext():
            for earlier in step.earlier:
                self._send(earlier)
            reading = self._send(step, is_measured=True)
            for later in step.later:
                more = self._send(later, is_measured=True, is_cold=False)
                reading.seconds += more.seconds
                reading.sheets += more.sheets
                reading.statements += more.statements
        return reading

    def _send(self, step: Step, *, is_measured: bool = False, is_cold: bool = True) -> Reading:
        data = {name: value() if callable(value) else value for name, value in step.data.items()}
        if step.method in ("RUN", "JOB"):
            return self._run(step, [one() if callable(one) else one for one in data.get("arguments", ())])
        data = (self._fields_on(step.page, step.path) if step.page else {}) | data
        for _try in range(3):
            if is_cold:
                _cool()
            before = _revisions()
            with self._measuring(is_measured) as reading:
                reply = self._request(step, data)
                reading.content = reply.getvalue()
            # A page that asks first is answered, and the answer is what is measured.
            if not (step.method == "POST" and (asked := AGREEMENT.search(_text(reading)))):
                break
            data["agreed"] = unescape(asked[1])
            data |= self._fields_in(reply, step.path) if any(map(_is_a_file, data.values())) else {}
        _require_effect(step, reply, reading, has_moved=_revisions() != before)
        return reading

    def _request(self, step: Step, data: dict[str, Any]) -> Any:
        is_staffs = step.path.startswith(("/desk/", "/signout/"))
        self.client.cookies = deepcopy(self.signed_in) if is_staffs else type(self.signed_in)()
        if not step.path.startswith("/api/"):
            sent = {name: SimpleUploadedFile(*one) if _is_a_file(one) else one for name, one in data.items()}
            return getattr(self.client, step.method.lower())(step.path, sent)
        headers = {"Authorization": f"Bearer {self.tokens[step.festival]}", "Prefer": "accept-consequences"}
        fields, body, kind = dict(data), b"", "application/octet-stream"
        if "body" in fields:
            body = fields.pop("body")
        elif step.method not in ("GET", "DELETE"):
            fields, body, kind = {}, json.dumps(data).encode(), "application/json"
        return self.client.generic(
            step.method, f"{step.path}?{urlencode(fields)}", body, kind, headers=headers
        )

    def _fields_on(self, page: Step, action: str) -> dict[str, Any]:
        data = {name: value() if callable(value) else value for name, value in page.data.items()}
        if fields := self._fields_in(self._request(page, data), action):
            return fields
        raise NotExercised(f"{page.path} has no form for {action}")

    def _fields_in(self, reply: Any, action: str) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        buttons = (
            one for one in DrawnForms(reply).buttons if (one[0] or reply.request["PATH_INFO"]) == action
        )
        for name, value in next((one[2] for one in buttons), []):
            fields.setdefault(name, []).append(value or "")
        return fields

    def _run(self, step: Step, arguments: list[Any]) -> Reading:
        _cool()
        printed = io.TextIOWrapper(io.BytesIO(), "utf-8")
        if step.method == "JOB" and not Job.objects.filter(kind=step.route, state=Job.State.WAITING).exists():
            raise NotExercised("no such job waits")
        with self._measuring(True) as reading:
            try:
                if step.method == "JOB":
                    jobs.run_waiting()
                else:
                    call_command(step.route, *map(str, arguments), stdout=printed, stderr=printed)
            except (CommandError, SystemExit) as error:
                raise NotExercised(str(error)) from None
        if Job.objects.filter(kind=step.route).exclude(state=Job.State.DONE).exists():
            raise NotExercised("the job did not finish")
        return reading

    @contextmanager
    def _measuring(self, is_measured: bool) -> Iterator[Reading]:
        reading, finish = Reading(), notation._Reader.finish

        def note_query(execute: Any, sql: str, values: Any, is_many: bool, context: Any) -> Any:
            reading.statements.append((sql, 0 if is_many else len(values or ())))
            return execute(sql, values, is_many, context)

        def note_sheet(reader: Any) -> Any:
            reading.sheets += 1
            return finish(reader)

        with (
            connection.execute_wrapper(note_query),
            patch.object(notation._Reader, "finish", note_sheet),
            self.around() if is_measured else nullcontext(),
        ):
            started = processor_time()
            # Nothing is committed, so what waits for a commit is run here.
            with TestCase.captureOnCommitCallbacks(execute=True):
                yield reading
            reading.seconds = processor_time() - started


def processor_time() -> float:
    """Seconds of this process and of its finished children, which open workbooks and images."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _cool() -> None:
    """Empty the caches: renew every revision, as a result would, and clear those that are kept by content."""
    for model in (Festival, Tournament):
        model.objects.update(revision=new_revision())
    cache.clear()
    workbooks._written.clear()
    copied_pages._drawn.clear()
    analysis_cache._analysis.cache_clear()


def _revisions() -> set[str]:
    return set(Festival.objects.values_list("revision", flat=True))


def _is_a_file(value: object) -> bool:
    return isinstance(value, Upload)


def _text(reading: Reading) -> str:
    return reading.content.decode(errors="replace")


def _require_effect(step: Step, reply: Any, reading: Reading, *, has_moved: bool) -> None:
    errors = [str(one) for one in messages.get_messages(reply.wsgi_request) if one.level == messages.ERROR]
    if errors or reply.status_code >= 400 or reply.get("Location", "").startswith("/signin/?"):
        raise NotExercised(f"{reply.status_code} {errors or words(_text(reading))[:300]}")
    sql = [statement for statement, _values in reading.statements]
    has_written = any(map(WRITE.match, sql)) and not any(one.startswith("ROLLBACK") for one in sql)
    if step.sign:
        if not re.search(step.sign, reply.get("Location", "") + _text(reading)):
            raise NotExercised(f"its answer lacks {step.sign!r}")
    elif step.method == "GET":
        if reply.status_code != 200:
            raise NotExercised(f"it leads to {reply.get('Location')}")
    elif not (has_moved or has_written):
        said = re.findall(r'(?:role="alert"|class="errorlist)[^>]*>(.*?)</', _text(reading), re.S)
        raise NotExercised(f"nothing was written {[words(one) for one in said]}")
