import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "system",
                    models.CharField(
                        choices=[("gamut", "Gamut's ratings"), ("elo", "Plain Elo")], max_length=10
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SystemChoice",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating_choice",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "system",
                    models.CharField(
                        choices=[("gamut", "Gamut's ratings"), ("elo", "Plain Elo")], max_length=10
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("sequence", models.BigIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"
                    ),
                ),
                (
                    "draft",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.edition",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "live",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.edition",
                    ),
                ),
                (
                    "same_as",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.ratinglist",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="edition",
            name="rating_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="editions", to="ratings.ratinglist"
            ),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("date", models.DateField()),
                ("sequence", models.BigIntegerField()),
                ("matches", models.PositiveIntegerField()),
                ("settings", models.JSONField(null=True)),
                ("pairs", models.BigIntegerField()),
                ("loss", models.FloatField()),
                ("called", models.FloatField()),
                ("claimed", models.FloatField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="ratings.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("date", models.DateField()),
                ("is_latest", models.BooleanField(default=False)),
                ("mean_before", models.FloatField()),
                ("mean", models.FloatField()),
                ("variance", models.FloatField()),
                ("last_played", models.DateField()),
                ("matches", models.PositiveIntegerField()),
                ("table_size", models.PositiveSmallIntegerField(null=True)),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("finish", models.FloatField(null=True)),
                ("expected_finish", models.FloatField(null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="ratings.edition",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["edition", "step"], name="ratings_lin_edition_a58a5f_idx"),
                    models.Index(
                        condition=models.Q(("is_latest", True)),
                        fields=["edition", "-mean", "matches", "last_played"],
                        name="current_ratings",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("edition", "player", "step"), name="one_line_a_step")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="ratinglist",
            constraint=models.UniqueConstraint(
                condition=models.Q(("game", None)), fields=("club",), name="one_all_games_list"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                fields=["edition", "date", "sequence", "number"], name="ratings_ste_edition_37fa00_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("settings__isnull", False)), fields=["edition", "number"], name="refits"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("edition", "number"), name="one_step_a_number"),
        ),
    ]
