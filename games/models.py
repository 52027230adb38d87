from functools import cached_property

from django.db import models

from games.engine import Report, Sheet, read_sheet


class Scoresheet(models.Model):
    """What a table wrote down, in the sheet notation, and what the engine last said of it."""

    text = models.TextField()
    verdict = models.CharField(max_length=12)
    stored_report = models.JSONField(default=dict)
    open_findings = models.PositiveIntegerField(default=0)

    @cached_property
    def report(self) -> Report:
        return Report.from_json(self.stored_report)

    @cached_property
    def parsed(self) -> Sheet:
        return read_sheet(self.text)


class Ruling(models.Model):
    """A referee's decision. It names a side and a word, never a line, so it survives a retyped sheet."""

    class Kind(models.TextChoices):
        ACCEPT = "accept"
        STRIKE = "strike"
        TAKE_RECOMPUTED = "take-recomputed"
        KEEP_SIGNED = "keep-signed"

    sheet = models.ForeignKey(Scoresheet, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=20, choices=Kind)
    side = models.CharField(max_length=1, blank=True)
    word = models.CharField(max_length=40, blank=True)
    previous_word = models.CharField(max_length=9, blank=True)
    reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)


class WordList(models.Model):
    """An organiser's own list. It may be proprietary, so no page or export ever shows it."""

    name = models.CharField(max_length=200)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    compressed_words = models.BinaryField()
