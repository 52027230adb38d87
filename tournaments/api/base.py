from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import ValidationError
from rest_framework.generics import GenericAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from tournaments.errors import NotAllowed
from tournaments.models import ApiToken, Festival, Role, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences.asking import Guard, Press
from tournaments.services.writing import Actor
from tournaments.text import tidy

WAY_OUT = gettext_lazy("To go on all the same, send the header “Prefer: accept-consequences”.")


# The base of every view of the API. `serializer_class` is what the view answers with, and each method names
# what it takes by calling `given`. As a docstring, this would describe any call that has none in the schema.
class Endpoint(GenericAPIView[Any]):
    @property
    def token(self) -> ApiToken | None:
        return self.request.auth if isinstance(self.request.auth, ApiToken) else None

    @cached_property
    def remarks(self) -> list[str]:
        return []

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        """Add to an answer what its write decided by itself, such as that a doubtful name is a new person."""
        if self.remarks and isinstance(getattr(response, "data", None), dict):
            response.data = {**response.data, "remarks": self.remarks}
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def actor(self) -> Actor:
        if not self.token:
            raise NotAllowed
        actor = Actor(self.token.user, "api", only_festival=self.token.festival_id, remarks=self.remarks)
        preferences = {one.strip().lower() for one in self.request.headers.get("Prefer", "").split(",")}
        if "no-consequences" in preferences:
            return replace(actor, press=Press())
        if "accept-consequences" in preferences:
            return actor
        return replace(actor, guard=Guard(str(WAY_OUT)))

    def tournament(self) -> Tournament:
        return get_object_or_404(Tournament.objects.select_related("festival"), slug=self.kwargs["slug"])

    def staffed(self) -> Tournament:
        """Return the tournament, or refuse unless the token's user is on its staff."""
        self.actor.require(Role.SCOREKEEPER, (tournament := self.tournament()).festival_id)
        return tournament

    def organised(self) -> Tournament:
        """Return the tournament, or refuse unless the token's user is one of its organisers."""
        self.actor.require(Role.ORGANISER, (tournament := self.tournament()).festival_id)
        return tournament

    def festival(self) -> Festival:
        return get_object_or_404(Festival, slug=self.kwargs["slug"])

    def staffed_festival(self, role: Role = Role.SCOREKEEPER) -> Festival:
        """Return the festival, or refuse unless the token's user holds the role there."""
        self.actor.require(role, (festival := self.festival()).pk)
        return festival

    def state(self) -> State:
        return state_of(self.tournament())

    def is_staff(self, state: State) -> bool:
        return bool(self.token and self.actor.role(state.tournament.festival_id))

    def given(self, kind: type[Serializer[Any]], **options: Any) -> dict[str, Any]:
        data = (
            self.request.query_params
            if self.request.method in ("GET", "HEAD", "DELETE")
            else self.request.data
        )
        serializer = kind(data=data, **options)
        serializer.is_valid(raise_exception=True)
        if data is not self.request.query_params and (unknown := set(data) - serializer.fields.keys()):
            raise ValidationError(
                {name: [_("There is no such field.")] for name in sorted(map(tidy, unknown))}
            )
        return dict(serializer.validated_data)

    def one(self, item: object, status: int = 200) -> Response:
        return Response(self.get_serializer(item).data, status)

    def paged(self, items: Sequence[Any]) -> Response:
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(items), many=True).data)


class AnyAccept(DefaultContentNegotiation):
    """Answers errors in JSON, whatever kind of file the request accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
