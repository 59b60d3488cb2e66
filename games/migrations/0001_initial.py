import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import clubs.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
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
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("name_key", models.TextField(editable=False)),
                (
                    "scoring",
                    models.CharField(
                        choices=[
                            ("highest", "The highest score wins"),
                            ("lowest", "The lowest score wins"),
                            ("places", "Places only"),
                        ],
                        default="highest",
                        max_length=10,
                        verbose_name="scoring",
                    ),
                ),
                ("engine_slug", models.CharField(blank=True, editable=False, max_length=50)),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.batch",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="games", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["name_key"],
            },
        ),
        migrations.CreateModel(
            name="Match",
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
                ("date", models.DateField()),
                ("sequence", models.BigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "in play"),
                            ("reported", "awaiting confirmation"),
                            ("confirmed", "confirmed"),
                            ("void", "void"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("disputed", models.BooleanField(default=False)),
                ("verified", models.BooleanField(default=False)),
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
                        ],
                        max_length=100,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                ("import_key", models.CharField(blank=True, max_length=100)),
                ("scheduled", models.BooleanField(default=False)),
                ("deal", models.JSONField(blank=True, default=dict)),
                ("one_report_enough", models.BooleanField(default=False)),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.batch",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="clubs.club",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="matches",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["date", "sequence"],
            },
        ),
        migrations.CreateModel(
            name="Record",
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
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                ("first_text", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("in_recorder", models.BooleanField(default=False)),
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
                        ],
                        max_length=100,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("verified", "verified"),
                            ("mismatch", "scores differ"),
                            ("illegal", "illegal"),
                            ("incomplete", "incomplete"),
                            ("unreadable", "unreadable"),
                        ],
                        max_length=10,
                    ),
                ),
                ("error_code", models.CharField(blank=True, max_length=50)),
                ("edition", models.PositiveSmallIntegerField(null=True)),
                ("scores", models.JSONField(null=True)),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.batch",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="records", to="clubs.club"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="records",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Report",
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
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("claim", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "awaiting confirmation"),
                            ("disputed", "disputed"),
                            ("confirmed", "confirmed"),
                            ("withdrawn", "withdrawn"),
                            ("superseded", "superseded"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("objection", models.CharField(blank=True, max_length=300)),
                ("was_disputed", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="games.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
                (
                    "record",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="report",
                        to="games.record",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("team", models.CharField(blank=True, max_length=100)),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("score", models.DecimalField(decimal_places=4, max_digits=15, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("club", "name_key"), name="one_game_a_name"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "date", "sequence"], name="games_match_club_id_d5846b_idx"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["game", "date", "sequence"], name="games_match_game_id_c51b15_idx"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["club", "state", "date", "sequence"], name="games_match_club_id_cc547d_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("state", "reported"), ("disputed", True), _connector="OR"),
                fields=["club", "date", "sequence"],
                name="matches_needing_attention",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("import_key", ""), _negated=True),
                fields=("club", "import_key"),
                name="one_match_an_import_key",
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["club", "created_at"], name="games_recor_club_id_5e8590_idx"),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(
                condition=models.Q(("in_recorder", True)), fields=("match",), name="one_recording_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "confirmed")), fields=("match",), name="one_result_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "position"), name="one_seat_a_position"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("rank__gte", 1)), name="ranks_start_at_one"
            ),
        ),
    ]
