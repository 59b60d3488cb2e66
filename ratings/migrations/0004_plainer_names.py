import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_sides_roles_and_starting_ratings")]

    operations = [
        migrations.RemoveConstraint("line", "one_line_a_step"),
        migrations.RemoveConstraint("milestone", "one_milestone_a_step"),
        migrations.RemoveConstraint("step", "one_step_a_number"),
        migrations.RemoveIndex("line", "ratings_lin_edition_a58a5f_idx"),
        migrations.RemoveIndex("line", "current_ratings"),
        migrations.RemoveIndex("milestone", "ratings_mil_edition_403337_idx"),
        migrations.RemoveIndex("step", "ratings_ste_edition_37fa00_idx"),
        migrations.RemoveIndex("step", "refits"),
        migrations.RenameModel("Edition", "Calculation"),
        migrations.RenameModel("Line", "HistoryLine"),
        migrations.RenameField("historyline", "edition", "calculation"),
        migrations.RenameField("milestone", "edition", "calculation"),
        migrations.RenameField("step", "edition", "calculation"),
        migrations.AlterField(
            model_name="calculation",
            name="rating_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="calculations",
                to="ratings.ratinglist",
            ),
        ),
        migrations.AddIndex(
            model_name="historyline",
            index=models.Index(fields=["calculation", "step"], name="ratings_his_calcula_cd65be_idx"),
        ),
        migrations.AddIndex(
            model_name="historyline",
            index=models.Index(
                condition=models.Q(("is_latest", True)),
                fields=["calculation", "-mean", "matches", "last_played"],
                name="current_ratings",
            ),
        ),
        migrations.AddIndex(
            model_name="milestone",
            index=models.Index(fields=["calculation", "step"], name="ratings_mil_calcula_cccb5b_idx"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                fields=["calculation", "date", "sequence", "number"], name="ratings_ste_calcula_2af43b_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("settings__isnull", False)),
                fields=["calculation", "number"],
                name="refits",
            ),
        ),
        migrations.AddConstraint(
            model_name="historyline",
            constraint=models.UniqueConstraint(
                fields=("calculation", "player", "step"), name="one_line_a_step"
            ),
        ),
        migrations.AddConstraint(
            model_name="milestone",
            constraint=models.UniqueConstraint(
                fields=("calculation", "player", "step"), name="one_milestone_a_step"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("calculation", "number"), name="one_step_a_number"),
        ),
    ]
