import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import clubs.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_jobs_that_give_way"),
        ("games", "0010_matches_dated_by_report"),
    ]

    operations = [
        migrations.CreateModel(
            name="Practice",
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
                ("starter", models.CharField(db_index=True, max_length=64)),
                ("by_member", models.BooleanField()),
                ("engine_slug", models.CharField(max_length=50)),
                ("variant", models.CharField(max_length=100)),
                ("players", models.PositiveSmallIntegerField()),
                ("deal", models.JSONField(default=dict)),
                ("edition", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("level", models.CharField(max_length=10)),
                ("origin", models.CharField(max_length=64)),
                ("legs", models.JSONField(default=list)),
                ("given_moves", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "awaits",
                    models.CharField(blank=True, choices=[("move", "Move"), ("hint", "Hint")], max_length=10),
                ),
                ("withheld", models.BooleanField(default=False)),
                ("hint", models.TextField(blank=True)),
                ("actions", models.PositiveIntegerField(default=0)),
                ("last_action", models.CharField(blank=True, max_length=120)),
                ("acted_revision", models.PositiveIntegerField(default=0)),
                ("acted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="practices", to="clubs.club"
                    ),
                ),
            ],
            options={
                "verbose_name": "practice game",
            },
        ),
    ]
