import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0007_phone_address'),
    ]

    operations = [
        migrations.CreateModel(
            name='Staging',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('highest_ids', models.JSONField(help_text='By table, as the import began.')),
                ('founding', models.BooleanField(default=False, help_text='The campaign itself comes with the import.')),
                ('revealed', models.BooleanField(default=False, help_text='The import counts, and what it replaced is to be deleted.')),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='staging', to='companion.campaign')),
            ],
        ),
    ]
