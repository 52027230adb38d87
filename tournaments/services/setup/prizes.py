from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Prize, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.services.setup.categories import CategoryList
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, changing
from tournaments.text import fold_name, tidy
from tournaments.wording import labels


def add_prize(actor: Actor, tournament: Tournament, **details: Any) -> None:
    with changing(actor, tournament) as change:
        orders = list(tournament.prizes.values_list("order", flat=True))
        if len(orders) >= limits.PRIZES:
            raise Refusal(
                RefusalCode.LIMIT, _("A tournament has at most %(limit)s prizes.") % {"limit": limits.PRIZES}
            )
        prize = Prize(tournament=tournament, order=max(orders, default=0) + 1, **details)
        prize.category, prize.reward = CategoryList(tournament).name_for(prize.category), tidy(prize.reward)
        require_valid_fields(prize)
        if prize.kind == Prize.Kind.CLUB and prize.category:
            message = _("A club is ranked on all its players, so its prize has no category.")
            raise Refusal(RefusalCode.INVALID, message, field="category")
        same = tournament.prizes.filter(kind=prize.kind, place=prize.place)
        if any(fold_name(one.category) == fold_name(prize.category) for one in same):
            message = _("“%(prize)s” is already in the list, where you can change its reward.")
            raise Refusal(RefusalCode.INVALID, message % {"prize": labels.prize_name(prize)})
        prize.save()
        change.log(LogEvent.PRIZES_CHANGED)


def set_reward(actor: Actor, tournament: Tournament, prize_id: int, reward: str) -> None:
    with changing(actor, tournament) as change:
        for prize in tournament.prizes.filter(pk=prize_id).exclude(reward=tidy(reward)):
            prize.reward = tidy(reward)
            require_valid_fields(prize)
            prize.save(update_fields=["reward"])
            change.log(LogEvent.PRIZES_CHANGED)


def remove_prize(actor: Actor, tournament: Tournament, prize_id: int) -> None:
    with changing(actor, tournament) as change:
        if tournament.prizes.filter(pk=prize_id).delete()[0]:
            change.log(LogEvent.PRIZES_CHANGED)


def raise_prize(actor: Actor, tournament: Tournament, prize_id: int) -> None:
    """Move a prize one step up. With one prize each, the order says which prize an entrant keeps."""
    with changing(actor, tournament) as change:
        prizes = list(tournament.prizes.all())
        if place := next((place for place, prize in enumerate(prizes) if prize.pk == prize_id), 0):
            prizes.insert(place - 1, prizes.pop(place))
            for order, prize in enumerate(prizes):
                prize.order = order
            Prize.objects.bulk_update(prizes, ["order"])
            change.log(LogEvent.PRIZES_CHANGED)
