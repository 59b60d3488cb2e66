from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_calendar_secrets"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="gives_way",
            field=models.BooleanField(default=False),
        ),
    ]
