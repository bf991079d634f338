from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0006_former_versions'),
    ]

    operations = [
        migrations.AddField(
            model_name='phone',
            name='address',
            field=models.CharField(blank=True, help_text="The server's host, as the phone named it.", max_length=255),
        ),
    ]
