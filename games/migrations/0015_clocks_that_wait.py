from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_single_use_links"),
    ]

    operations = [
        migrations.RemoveField(model_name="scorebook", name="revision"),
        migrations.AddField(
            model_name="game",
            name="ending_unseen_by",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="If it was lost on time, who has yet to see that.",
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="unseen_by",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="With a quick clock, who has yet to have its board in view.",
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="moved_to",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="For an invitation to anyone, the code of the one that its host took instead.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="seconds_to_arrive",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="If both players must come to each game, the least time that they get.",
            ),
        ),
    ]
