"""A tournament's settings as sentences for its players. What is not in use goes unsaid."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Tournament
from tournaments.pairing import MatchFormat
from tournaments.selectors.state import State
from tournaments.wording import labels
from tournaments.wording.ranking_words import ranking_order
from tournaments.wording.settings_words import dictionary_name, gibson_sentence, rule_sentences


def game_sentences(tournament: Tournament) -> list[str]:
    sentences = rule_sentences(tournament)
    if limit := tournament.steal_limit:
        sentence = ngettext(
            "After one pass, the opponent may steal %(count)s word at most.",
            "After one pass, the opponent may steal %(count)s words at most.",
            limit,
        )
        sentences.append(sentence % {"count": limit})
    if tournament.bag:
        sentences.append(_("The bag holds these letters: %(bag)s.") % {"bag": tournament.bag})
    return sentences


def rule_sections(state: State) -> list[tuple[str, list[str]]]:
    tournament = state.tournament
    return [
        (_("The tournament"), [*_format(state), *_finals(tournament)]),
        (_("The standings"), [*_ranking(tournament)]),
        (_("Refereeing"), [*_refereeing(tournament)]),
    ]


def _format(state: State) -> Iterator[str]:
    tournament = state.tournament
    if tournament.is_free_play:
        yield _("There are no rounds: play as many games as you like.")
        return
    sentence = ngettext(
        "There is %(count)s round, of %(minutes)s minutes.",
        "There are %(count)s rounds, of %(minutes)s minutes each.",
        state.planned_rounds,
    )
    yield sentence % {"count": state.planned_rounds, "minutes": tournament.round_minutes}
    if tournament.is_round_robin:
        yield _("Everyone meets everyone.") if tournament.cycles == 1 else _("Everyone meets everyone twice.")
        return
    yield _("In each round you meet someone with about as many wins as you. Nobody is knocked out.")
    if gibson := gibson_sentence(tournament):
        yield gibson


def _finals(tournament: Tournament) -> Iterator[str]:
    if not tournament.finalists:
        return
    yield _("The best %(count)s then play knockout finals.") % {"count": tournament.finalists}
    if tournament.finals_match == MatchFormat.AGGREGATE:
        yield _("Each match is two games, whose scores are added up.")
    elif tournament.finals_match == MatchFormat.BEST_OF_THREE:
        yield _("Each match is the best of three games.")
    if tournament.third_place_game and tournament.finalists > 3:
        yield _("The losers of the semi-finals play one game for third place.")


def _ranking(tournament: Tournament) -> Iterator[str]:
    yield _("Players are ranked, in this order, by: %(criteria)s.") % {"criteria": ranking_order(tournament)}
    yield _("Your spread is your points less your opponents’.")
    if tournament.match_points:
        yield _("A win is worth 3 match points, a draw 2 and a loss 1.")
    caps = tournament.spread_caps
    if len(set(caps)) == 1:
        yield _("One game counts for a spread of %(cap)s at most.") % {"cap": caps[0]}
    elif caps:
        sentence = _("The most spread that one game counts for is, round by round: %(caps)s.")
        yield sentence % {"caps": ", ".join(map(str, caps))}
    if tournament.bye_worth == Tournament.ByeWorth.WIN:
        yield _("A bye counts as a win, by %(spread)s points.") % {"spread": tournament.bye_spread}
    else:
        yield str(labels.BYE_SENTENCES[tournament.bye_worth])
    yield _("A forfeit counts as a loss, by %(spread)s points.") % {"spread": tournament.forfeit_spread}


def _refereeing(tournament: Tournament) -> Iterator[str]:
    yield _("The reference for words: %(dictionary)s.") % {
        "dictionary": _in_a_sentence(dictionary_name(tournament))
    }
    policy = _in_a_sentence(tournament.get_strike_policy_display())
    yield _("If the referee strikes a word, %(policy)s.") % {"policy": policy}
    rounds = None if tournament.is_free_play else tournament.ruling_deadline
    if rounds == 0:
        yield _("A ruling can change a result until the next round is published.")
    elif rounds:
        sentence = ngettext(
            "A ruling can change a result for %(count)s more round.",
            "A ruling can change a result for %(count)s more rounds.",
            rounds,
        )
        yield sentence % {"count": rounds}


def _in_a_sentence(label: str) -> str:
    return label[:1].lower() + label[1:]
