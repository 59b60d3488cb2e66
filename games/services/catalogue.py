"""The games that a club plays."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from clubs import audit, languages, names
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Club
from clubs.services.players import checked_name
from clubs.speech import in_a_row
from games.engines import Engine, UnknownGame, all_engines, get_engine
from games.models import Game, Match
from games.models.game import TABLE_SIZES
from games.signals import results_changed

MOST_ROLES = 300  # that a game offers


def find_game(club: Club, name: str) -> Game | None:
    """By name in any spelling; a game with a strict engine also by its slug."""
    return Game.objects.filter(club=club, name_key=new_game(club, name).name_key).first()


def game_meant(club: Club, name: str) -> Game | None:
    """As `find_game`, or else the club's game under that name in another language."""
    if (game := find_game(club, name)) or not (engine := _engine_called(name)):
        return game
    spellings = map(names.plain, [engine.name, *engine.other_names])
    return Game.objects.filter(club=club, engine_slug=engine.slug, plain_name__in=spellings).first()


def new_game(club: Club, name: str, scoring: str = Game.Scoring.HIGHEST) -> Game:
    """Not yet saved. It has the engine of that name, and a strict engine's own spelling and scoring."""
    game = Game(club_id=club.pk, name=name, scoring=scoring)
    if engine := _engine_called(name):
        game.engine_slug = engine.slug
        if engine.is_strict:
            game.name, game.scoring = engine.name, scoring_of(engine)
    game.name_key = names.key(game.name)
    return game


def _engine_called(name: str) -> Engine | None:
    try:
        engine = get_engine(name)
    except UnknownGame:
        plain = names.plain(name)
        return next((each for each in all_engines() if plain in map(names.plain, each.other_names)), None)
    return engine if engine.is_strict or names.key(name) == names.key(engine.name) else None


def scoring_of(engine: Engine) -> str:
    return Game.Scoring.LOWEST if engine.lowest_wins else Game.Scoring.HIGHEST


def find_game_of(engine: Engine, club: Club) -> Game | None:
    """Whatever the club now calls it. Of several, the one with the engine's own name."""
    games = list(Game.objects.filter(club=club, engine_slug=engine.slug))
    return min(games, key=lambda game: game.name_key != names.key(engine.name), default=None)


def game_of(engine: Engine, club: Club) -> Game:
    """An engine's game joins the club when first used, or takes over a game of its name."""
    if game := find_game_of(engine, club):
        return game
    with languages.speaking(club.language):
        name = engine.name if engine.is_strict else str(engine.translated_name)
    whole = {"name": name, "engine_slug": engine.slug, "scoring": scoring_of(engine), "batch": None}
    imposed = whole if engine.is_strict else {"engine_slug": engine.slug, "batch": None}
    return Game.all_objects.update_or_create(imposed, whole, club=club, name_key=names.key(name))[0]


def stock_new_club(instance: Club, created: bool, raw: bool, **signal_arguments: Any) -> None:
    if created and not raw:
        for engine in all_engines():
            if engine.is_strict:
                game_of(engine, instance)


def add_game(
    name: str, scoring: str = Game.Scoring.HIGHEST, *, actor: Actor, table_sizes: Sequence[int] = ()
) -> Game:
    """Adding a game that the club has changes nothing."""
    name = checked_name(name)
    with writing(actor, Role.SCORER):
        new = new_game(actor.club, name, scoring)
        if engine := new.strict_engine:
            return game_of(engine, actor.club)
        if game := find_game(actor.club, name):
            return game
        sizes = checked_table_sizes(new, table_sizes)
        fields = {"name": name, "scoring": scoring, "table_sizes": sizes, "engine_slug": new.engine_slug}
        # A running import may hold the name.
        game, _is_new = Game.all_objects.update_or_create(
            fields | {"batch": None}, club=actor.club, name_key=new.name_key
        )
        audit.log(actor, "game.added", game)
    return game


def edit_game(
    game: Game,
    *,
    name: str,
    scoring: str,
    actor: Actor,
    roles: Iterable[str] | None = None,
    table_sizes: Sequence[int] | None = None,
) -> None:
    """Stored ranks stay as they are; the ratings read the score margins anew."""
    name = checked_name(name)
    with writing(actor, Role.ORGANISER, game.club_id):
        game.refresh_from_db()
        if game.strict_engine and (name, scoring) != (game.name, game.scoring):
            raise Conflict("fixed-game", _("A game with an engine keeps its name and its scoring."))
        if Game.all_objects.filter(club=actor.club, name_key=names.key(name)).exclude(pk=game.pk).exists():
            raise Conflict("name-taken", _("The club already has a game called “%(name)s”.") % {"name": name})
        rescored = scoring != game.scoring
        offered = game.roles if roles is None else _listed(checked_name(role) for role in roles)
        sizes = game.table_sizes if table_sizes is None else checked_table_sizes(game, table_sizes)
        fields = {"name": name, "scoring": scoring, "roles": offered, "table_sizes": sizes}
        if not game.engine_slug and (engine := _engine_called(name)) and not engine.is_strict:
            game.engine_slug = engine.slug
            game.save(update_fields=["engine_slug"])
        audit.save_changes(actor, "game.edited", game, fields)
        if rescored and (first := Match.objects.rated().filter(game=game).first()):
            results_changed.send(
                Match, club_id=game.club_id, game_id=game.pk, date=first.date, sequence=first.sequence
            )


def checked_variant(game: Game, variant: str) -> str:
    """A strict engine's first variant is its default. Other games take any name."""
    if not (engine := game.strict_engine):
        return names.tidy(variant) and checked_name(variant)
    if (variant := variant or engine.variants[0]) not in engine.variants:
        message = _("%(game)s has no variant “%(variant)s”. It has: %(known)s.")
        raise Refusal(
            "bad-variant", message % {"game": game, "variant": variant, "known": in_a_row(engine.variants)}
        )
    return variant


def checked_table_sizes(game: Game, sizes: Sequence[int]) -> list[int]:
    """Each once, in the order given."""
    for size in sizes:
        if size not in TABLE_SIZES:
            raise Refusal("bad-table-sizes", _("Tables hold 2 to 8 players. Give the sizes like 4, 3."))
        if game.strict_engine and not game.engine_for(size):
            message = _("%(game)s cannot be played by %(size)d.")
            raise Refusal("bad-table-sizes", message % {"game": game, "size": size})
    return list(dict.fromkeys(sizes))


def checked_role(game: Game, role: str) -> str:
    """In the spelling that the game already knows, if it does."""
    role = names.tidy(role) and checked_name(role)
    return next((str(known) for known in game.roles if names.key(known) == names.key(role)), role)


def remember_roles(game: Game, roles: Iterable[str]) -> None:
    """Call this inside `writing`, when roles come to count."""
    if new := set(roles) - {"", *game.roles}:
        game.refresh_from_db(fields=["roles"])
        game.roles = _listed([*game.roles, *sorted(new)])
        game.save(update_fields=["roles"])


def _listed(roles: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for role in roles:
        spellings.setdefault(names.key(role), role)
    return sorted(list(spellings.values())[:MOST_ROLES], key=names.plain)
