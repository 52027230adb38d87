from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from jarnac_site.guide import guide_in


@require_safe
def guide_page(request: HttpRequest) -> HttpResponse:
    return render(request, "site/guide.html", {"guide": guide_in(get_language())})
