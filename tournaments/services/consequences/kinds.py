"""Which kinds of consequence stop an API call or a command. A kind is the first of a consequence's facts.

The desk asks about every kind. A program cannot be asked, so it is stopped only by the destructive.
A test fails until a new kind is in one of these two sets.
"""

# Something stored is lost, or someone whom the write does not name is withdrawn or given a result.
DESTRUCTIVE = frozenset(
    {
        "called-off",
        "details-replaced",
        "dispute",
        "draft",
        "dropped",
        "left",
        "live",
        "moves",
        "nil",
        "other-word-list",
        "one-person",
        "passed-over",
        "removed",
        "renamed",
        "reward",
        "rewritten",
        "sent",
        "short-word-list",
        "substitute-forgotten",
        "unplayed",
        "unread-lines",
        "withdrawn",
        "words",
    }
)

# The consequence is part of what was asked, only follows from that, or is merely worth knowing.
HARMLESS = frozenset(
    {
        "added",
        "busy",
        "by-seed",
        "byes",
        "ceremony-ends",
        "doubt",
        "elsewhere",
        "final",
        "games-stay",
        "gone",
        "in-play",
        "joins-late",
        "left-behind",
        "licence",
        "match",
        "meant",
        "open",
        "over-capacity",
        "paid",
        "photo",
        "prize",
        "qualifiers",
        "queued",
        "rounds",
        "score",
        "set-aside",
        "shared-table",
        "table",
        "ticked",
        "timetable",
        "totals",
        "twice",
        "two-tables",
        "unaccepted",
        "unpublished",
        "walkover",
        "winner",
    }
)

# These are harmless to what is stored, but someone in the hall must act. A program gets them as remarks.
TO_REMARK_ON = frozenset({"busy", "elsewhere", "shared-table", "two-tables"})
