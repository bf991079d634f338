from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0012_draft_undo'),
    ]

    operations = [
        migrations.AddField(
            model_name='clubmission',
            name='designed_as',
            field=models.CharField(blank=True, help_text='The key that a kept mission had as a draft.', max_length=40),
        ),
    ]
