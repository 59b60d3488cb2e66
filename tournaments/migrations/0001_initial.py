import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import clubs.models.base
import tournaments.models.event
import tournaments.models.season


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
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
                ("date", models.DateField(verbose_name="date")),
                ("variant", models.CharField(blank=True, max_length=100, verbose_name="variant")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("rotation", "Rotation"),
                            ("round_robin", "Round robin"),
                            ("double_round_robin", "Double round robin"),
                            ("knockout", "Knockout"),
                            ("open", "Open night"),
                        ],
                        default="swiss",
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                (
                    "planned_rounds",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                ("table_sizes", models.JSONField(blank=True, default=list, verbose_name="table sizes")),
                (
                    "first_round",
                    models.CharField(
                        choices=[("random", "by lot"), ("rating", "by rating")],
                        default="random",
                        max_length=10,
                        verbose_name="first round",
                    ),
                ),
                (
                    "same_deal",
                    models.BooleanField(default=False, verbose_name="the same deal at every table"),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes a round",
                    ),
                ),
                (
                    "finalists",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(256)],
                        verbose_name="finalists",
                    ),
                ),
                (
                    "advance",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="players who go on from each knockout table",
                    ),
                ),
                (
                    "carry_points",
                    models.BooleanField(default=False, verbose_name="points carry into the final"),
                ),
                (
                    "final_seating",
                    models.CharField(
                        choices=[
                            ("best_first", "the best qualifier takes the first seat"),
                            ("best_last", "the best qualifier takes the last seat"),
                        ],
                        default="best_first",
                        max_length=10,
                        verbose_name="seats in the final",
                    ),
                ),
                (
                    "cut_tie",
                    models.CharField(
                        choices=[("random", "by lot"), ("rating", "by rating")],
                        default="random",
                        max_length=10,
                        verbose_name="a tie at the cut breaks",
                    ),
                ),
                (
                    "points_by_place",
                    models.JSONField(blank=True, default=dict, verbose_name="points by place"),
                ),
                ("score_as_points", models.BooleanField(default=False, verbose_name="game score as points")),
                ("bye_points", models.CharField(blank=True, max_length=20, verbose_name="points for a bye")),
                (
                    "absence_points",
                    models.CharField(default="0", max_length=20, verbose_name="points for an absence"),
                ),
                (
                    "tiebreaks",
                    models.JSONField(
                        blank=True,
                        default=tournaments.models.event.default_tiebreaks,
                        verbose_name="tie-breaks",
                    ),
                ),
                ("rated", models.BooleanField(default=True, verbose_name="rated")),
                (
                    "one_report_enough",
                    models.BooleanField(default=False, verbose_name="one report is enough"),
                ),
                (
                    "signup_open",
                    models.BooleanField(default=False, verbose_name="players may sign up by a link"),
                ),
                (
                    "signup_secret",
                    models.CharField(
                        default=tournaments.models.event.new_secret, editable=False, max_length=32
                    ),
                ),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                ("check_in_open", models.BooleanField(default=False, editable=False)),
                (
                    "seed",
                    models.PositiveIntegerField(default=tournaments.models.event.new_seed, editable=False),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("draw_version", models.PositiveIntegerField(default=1, editable=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("finished_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="clubs.club"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="events",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["-date", "-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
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
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "on the waiting list"),
                            ("expected", "not checked in"),
                            ("present", "checked in"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="expected",
                        max_length=10,
                    ),
                ),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rating", models.FloatField(blank=True, null=True)),
                ("skips", models.JSONField(blank=True, default=list)),
                ("fixed_table", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("declined_final", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entrants",
                        to="clubs.player",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["entered_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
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
                (
                    "stage",
                    models.CharField(
                        choices=[("main", "Main"), ("knockout", "Knockout"), ("final", "Final")],
                        default="main",
                        max_length=10,
                    ),
                ),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("draw_version", models.PositiveIntegerField()),
                ("seeds", models.JSONField(blank=True, default=list)),
                ("plan", models.JSONField(blank=True, default=list)),
                ("plan_key", models.CharField(blank=True, max_length=64)),
                ("replanned", models.BooleanField(default=False)),
                ("clock_ends_at", models.DateTimeField(blank=True, null=True)),
                ("clock_paused_at", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Penalty",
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
                ("points", models.CharField(max_length=20, verbose_name="points to take off")),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="penalties",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Season",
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
                (
                    "points_by_placing",
                    models.JSONField(
                        default=tournaments.models.season.default_placings, verbose_name="points by placing"
                    ),
                ),
                (
                    "attendance_points",
                    models.CharField(default="0", max_length=20, verbose_name="attendance points"),
                ),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Each player's best so many. Leave it empty to count them all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="results that count",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="events",
                to="tournaments.season",
            ),
        ),
        migrations.CreateModel(
            name="Table",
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
                ("deal", models.JSONField(blank=True, default=dict)),
                ("extra_minutes", models.PositiveSmallIntegerField(default=0)),
                ("seen_result", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.event",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="table",
                        to="games.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("seated", "seated"),
                            ("bye", "bye"),
                            ("no_show", "no-show"),
                            ("forfeit_loss", "forfeit"),
                            ("forfeit_win", "wins by forfeit"),
                        ],
                        default="seated",
                        max_length=15,
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("left", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Apart",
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
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="one_wish_a_pair"),
                    models.CheckConstraint(
                        condition=models.Q(("first", models.F("second")), _negated=True),
                        name="apart_from_another",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="one_entry_an_event"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("published_at", None)), fields=("event",), name="one_draft"
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["club", "-date"], name="tournaments_club_id_c48f16_idx"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("format", "open"), ("game__isnull", False), _connector="OR"),
                name="rounds_need_a_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="one_table_a_number"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("round", None)),
                fields=("event", "number"),
                name="one_open_table_a_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("round", "entrant"), name="one_entry_a_round"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("table", "position"), name="one_entrant_a_position"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "bye"), _negated=True), ("table", None), _connector="OR"
                ),
                name="a_bye_has_no_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "seated"), ("table", None), _negated=True),
                name="a_seat_has_a_table",
            ),
        ),
    ]
