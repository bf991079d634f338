from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0004_people'),
    ]

    operations = [
        migrations.AddField(
            model_name='logentry',
            name='asked',
            field=models.CharField(blank=True, help_text='A digest of the request, which a repeat must match.', max_length=64),
        ),
    ]
