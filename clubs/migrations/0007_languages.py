from django.db import migrations, models

import clubs.languages


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_jobs_that_give_way"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="language",
            field=models.CharField(
                choices=clubs.languages.on_offer,
                default="en-gb",
                help_text="Of the projector, printed sheets, calendars and webhooks. Other pages follow their reader.",
                max_length=10,
                verbose_name="language",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="language",
            field=models.CharField(default=clubs.languages.current, max_length=10),
        ),
        migrations.AddField(
            model_name="receiver",
            name="language",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
    ]
