"""The rules of the games, and sets to print."""

import inspect

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.pages import open_page
from games.boards.kits import sheets_for
from games.engines import Engine, UnknownGame, all_engines, get_engine
from games.engines._registry import is_built_in
from games.examples import EXAMPLES
from games.playtests import playtests_of
from games.templatetags.boards import opening


@open_page
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules/index.html", {"engines": all_engines(), "examples": EXAMPLES})


@open_page
def rules(request: HttpRequest, engine_slug: str) -> HttpResponse:
    """A plug-in's rules are its engine's docstring."""
    engine = _engine_or_404(engine_slug)
    paragraphs = inspect.cleandoc(type(engine).__doc__ or "").split("\n\n")
    context = {
        "engine": engine,
        "examples": EXAMPLES,
        "paragraphs": paragraphs,
        "playtests": playtests_of(engine),
    }
    template = f"games/rules/games/{engine.slug}.html" if is_built_in(engine) else "games/rules/game.html"
    return render(request, template, context)


@open_page
def kit(request: HttpRequest, engine_slug: str) -> HttpResponse:
    engine = _engine_or_404(engine_slug)
    variant = request.GET.get("variant", engine.variants[0])
    if variant not in engine.variants or not (sheets := sheets_for(opening(engine, variant))):
        raise Http404
    return render(request, "games/rules/kit.html", {"engine": engine, "variant": variant, "sheets": sheets})


def _engine_or_404(slug: str) -> Engine:
    try:
        return get_engine(slug)
    except UnknownGame:
        raise Http404 from None
