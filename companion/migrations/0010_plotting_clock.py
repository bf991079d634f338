from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0009_ledger_revisions'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='clock_ends',
            field=models.PositiveBigIntegerField(default=0, help_text='When plotting time is up, in Unix seconds, or 0.'),
        ),
    ]
