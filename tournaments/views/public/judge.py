from django.http import HttpRequest, HttpResponse

from tournaments.selectors.evidence import live
from tournaments.selectors.state import State
from tournaments.views.caching import public_page
from tournaments.views.contexts import judge_context
from tournaments.views.public.layout import render_public


@public_page
def judge(request: HttpRequest, state: State) -> HttpResponse:
    if live.is_judge_open(state):
        return render_public(request, state, "public/judge.html", judge_context(state, request.GET))
    response = render_public(request, state, "public/judge.html", {})
    response.status_code = 403
    return response
