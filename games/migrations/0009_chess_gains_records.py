"""A game that a club added as Chess, in any language on offer, gets the engine, and keeps all else."""

from typing import Any

from django.db import migrations


def give_chess_its_engine(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games.Game")._base_manager
    games.filter(name_key="chess", engine_slug="").update(engine_slug="chess")
    # In a club that has one by now, the slug may be a plug-in's.
    lacking = games.exclude(club__in=games.filter(engine_slug="chess").values("club"))
    translations = ["schach", "échecs", "echecs", "ajedrez", "チェス"]
    lacking.filter(name_key__in=translations, engine_slug="").update(engine_slug="chess")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_matches_that_need_scores"),
    ]

    operations = [
        migrations.RunPython(give_chess_its_engine, migrations.RunPython.noop),
    ]
