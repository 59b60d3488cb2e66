import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import clubs.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_jobs_that_give_way"),
        ("games", "0011_practice_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="on_screen",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="match",
            name="unrated",
            field=models.CharField(
                blank=True,
                choices=[
                    ("friendly", "friendly"),
                    ("teams", "teams"),
                    ("cooperative", "cooperative"),
                    ("solo", "solo"),
                    ("anonymous", "too few named players"),
                    ("ignored", "ignored in its source"),
                    ("no winner", "no winner"),
                    ("everyone won", "everyone won"),
                    ("not played", "not played"),
                    ("computer", "the computer played"),
                ],
                max_length=100,
            ),
        ),
        migrations.AlterField(
            model_name="record",
            name="unrated",
            field=models.CharField(
                blank=True,
                choices=[
                    ("friendly", "friendly"),
                    ("teams", "teams"),
                    ("cooperative", "cooperative"),
                    ("solo", "solo"),
                    ("anonymous", "too few named players"),
                    ("ignored", "ignored in its source"),
                    ("no winner", "no winner"),
                    ("everyone won", "everyone won"),
                    ("not played", "not played"),
                    ("computer", "the computer played"),
                ],
                max_length=100,
            ),
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=clubs.models.base.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("variant", models.CharField(blank=True, max_length=100)),
                (
                    "unrated",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("friendly", "friendly"),
                            ("teams", "teams"),
                            ("cooperative", "cooperative"),
                            ("solo", "solo"),
                            ("anonymous", "too few named players"),
                            ("ignored", "ignored in its source"),
                            ("no winner", "no winner"),
                            ("everyone won", "everyone won"),
                            ("not played", "not played"),
                            ("computer", "the computer played"),
                        ],
                        max_length=100,
                    ),
                ),
                ("days_a_move", models.PositiveSmallIntegerField()),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "easy"), ("medium", "medium"), ("hard", "hard")],
                        max_length=10,
                    ),
                ),
                ("host", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "invited"),
                            ("cancelled", "cancelled"),
                            ("playing", "in play"),
                            ("paused", "paused"),
                            ("finished", "finished"),
                            ("decided", "decided by a scorer"),
                            ("called-off", "called off"),
                        ],
                        default="invited",
                        max_length=10,
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField(null=True)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("ending_code", models.CharField(blank=True, max_length=20)),
                (
                    "offer",
                    models.CharField(
                        blank=True,
                        choices=[("take-back", "Take Back"), ("draw", "Draw"), ("call-off", "Call Off")],
                        max_length=10,
                    ),
                ),
                ("offered_by", models.PositiveSmallIntegerField(null=True)),
                ("declined_by", models.PositiveSmallIntegerField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plays", to="clubs.club"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plays", to="games.game"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plays",
                        to="games.match",
                    ),
                ),
                (
                    "record",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="play",
                        to="games.record",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=clubs.models.base.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("agrees", models.BooleanField(default=False)),
                ("moved_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
                (
                    "play",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="games.play",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["state", "since"], name="games_play_state_af0584_idx"),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["invited", "playing", "paused"])),
                fields=("match",),
                name="one_play_a_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("play", "number"), name="one_participant_a_number"),
        ),
    ]
