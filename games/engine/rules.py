"""Rule sets: one preset, any options, and a tournament's own bag and limit on steals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine.findings import Unreadable
from games.lexicon import as_tiles

NO_CONJUGATED = "no-conjugated"
LAST_LINE = "last-line"
NEW_ROOT = "new-root"
BONUS_100 = "bonus-100"

PRESETS = ("standard", "festival", "seven-lines")
OPTIONS = (NO_CONJUGATED, LAST_LINE, NEW_ROOT, BONUS_100)
_PRESET_OPTIONS = {"festival": frozenset({NO_CONJUGATED, LAST_LINE})}

STANDARD_BAG = "A14 B4 C7 D5 E19 F2 G4 H2 I11 J1 K1 L6 M5 N9 O8 P4 Q1 R10 S7 T9 U8 V2 W1 X1 Y1 Z2"
OPENING_DRAW = 6
SWAP_SIZE = 3

_TILE_COUNT = re.compile(r"([A-Z])\s*[:=×]?\s*([0-9]{1,3})(?![0-9])[\s,;]*")
_DASH = re.compile(r"\s*[-_‐–—]\s*")


def parse_bag(text: str) -> dict[str, int]:
    """Read "A14 B4 …". A letter that is left out has no tile."""
    bag: dict[str, int] = {}
    rest = as_tiles(text).strip()
    while rest:
        count = _TILE_COUNT.match(rest)
        if not count:
            raise Unreadable("bag", rest)
        if count[1] in bag:
            raise Unreadable("bag-letter-twice", count[1])
        bag[count[1]] = int(count[2])
        rest = rest[count.end() :]
    if sum(bag.values()) < 2 * OPENING_DRAW:
        raise Unreadable("bag-too-small")
    return bag


@dataclass(frozen=True)
class Rules:
    """The rules of a game. `options` holds every option in force, the preset's own included."""

    preset: str = "standard"
    options: frozenset[str] = frozenset()
    bag: Mapping[str, int] = field(default_factory=lambda: parse_bag(STANDARD_BAG), hash=False)
    steal_limit: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", self._preset_options.union(self.options))

    def __str__(self) -> str:
        added = self.options - self._preset_options
        return ", ".join([self.preset, *(option for option in OPTIONS if option in added)])

    @property
    def _preset_options(self) -> frozenset[str]:
        return _PRESET_OPTIONS.get(self.preset, frozenset())

    @property
    def lines(self) -> int:
        return 7 if self.preset == "seven-lines" else 8

    @property
    def ends_at_once(self) -> bool:
        """Whether a full board ends the game without waiting for a pass and a Jarnac."""
        return self.preset != "seven-lines"


def parse_rules(text: str, *, bag: str = "", steal_limit: int | None = None) -> Rules:
    """Read "festival, bonus-100". With no preset named, it is `standard`."""
    spelled = _DASH.sub("-", " ".join(as_tiles(text).lower().split()))
    for name in (*PRESETS, *OPTIONS):
        spelled = re.sub(name.replace("-", r"\s*"), name, spelled)
    names = re.findall(r"[^\s,;+]+", spelled)
    if unknown := [name for name in names if name not in PRESETS + OPTIONS]:
        raise Unreadable("rule", unknown[0])
    presets = sorted(set(names).intersection(PRESETS)) or ["standard"]
    if len(presets) > 1:
        raise Unreadable("two-presets", ", ".join(presets))
    if steal_limit is not None and steal_limit < 0:
        raise Unreadable("steal-limit", str(steal_limit))
    options = frozenset(names).intersection(OPTIONS)
    return Rules(presets[0], options, parse_bag(bag.strip() or STANDARD_BAG), steal_limit)
