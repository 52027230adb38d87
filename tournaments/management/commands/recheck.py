import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import messages
from games.engine import Report, Rules, Unreadable, Verdict, check_text, parse_rules
from games.engine.notation import MAX_BYTES
from tournaments.management.base import ProductCommand
from tournaments.management.wildcards import named_files


class Command(ProductCommand):
    help = _("Check scoresheets against the rules.")
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--rules", help=gettext("overrides the sheet’s own rules"))
        parser.add_argument("--json", action="store_true", help=gettext("one line of JSON for each file"))

    def run(self, **options: Any) -> None:
        try:
            rules = parse_rules(options["rules"]) if options["rules"] else None
        except Unreadable as error:
            self.tell(messages.describe(error.finding))
            sys.exit(2)
        verdicts = set()
        for name in named_files(options["files"]):
            report = _check_file(name, rules)
            verdicts.add(report.verdict)
            if options["json"]:
                self.stdout.write(json.dumps({"file": name, **messages.for_scripts(report)}))
            else:
                self.stdout.write(f"{name}: {_in_words(report)}")
        if verdicts != {Verdict.VALID}:
            sys.exit(2 if Verdict.UNREADABLE in verdicts else 1)


def _check_file(name: str, rules: Rules | None) -> Report:
    try:
        with Path(name).open("rb") as file:
            return check_text(file.read(MAX_BYTES + 1), rules)
    except OSError as error:
        return Report((Unreadable("no-file", error.strerror or "").finding,))


def _in_words(report: Report) -> str:
    score = ", {}–{}".format(*report.scores) if report.scores else ""
    lines = [f"{messages.VERDICTS[report.verdict]}{score}", *map(messages.describe_at_line, report.findings)]
    return "\n  ".join([*lines, *(str(messages.UNCHECKED[code]) for code in report.unchecked)])
