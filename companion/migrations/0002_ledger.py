import companion.models.game
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('key', models.CharField(max_length=240, unique=True)),
                ('kind', models.CharField(choices=[('season', 'Open season'), ('cowboys', 'Cowboys in the Indian Ocean')], default='season', max_length=20)),
                ('start_at_zero', models.BooleanField(default=False, help_text='New pilots lack the points of their first level.')),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Fixture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fixtures', to='companion.campaign')),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.game')),
            ],
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.CharField(max_length=180)),
                ('team', models.CharField(blank=True, help_text='Empty in a season, and for a guest.', max_length=20)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='players', to='companion.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Pilot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('call_sign', models.CharField(max_length=60)),
                ('key', models.CharField(max_length=180)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pilots', to='companion.player')),
            ],
        ),
        migrations.CreateModel(
            name='Assignment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('plane', models.PositiveSmallIntegerField()),
                ('level', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('fixture', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='companion.fixture')),
                ('pilot', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.pilot')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.player')),
            ],
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField()),
                ('title', models.CharField(max_length=120)),
                ('key', models.CharField(max_length=360)),
                ('number', models.PositiveSmallIntegerField(default=1, help_text='Tells rematches on one day apart.')),
                ('rules', models.CharField(max_length=20)),
                ('stage', models.PositiveSmallIntegerField(default=0, help_text="Which of a campaign's missions; 0 in a season.")),
                ('state', models.CharField(choices=[('counted', 'Counted'), ('void', 'Void'), ('reopened', 'Reopened')], default='counted', max_length=10)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='results', to='companion.campaign')),
                ('game', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.game')),
            ],
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('posted', 'Posted'), ('entered', 'Entered'), ('imported', 'Imported'), ('corrected', 'Corrected'), ('voided', 'Voided'), ('restored', 'Restored'), ('reopened', 'Reopened')], max_length=10)),
                ('key', models.CharField(default=companion.models.game.new_token, help_text='A repeated request does nothing.', max_length=64, unique=True)),
                ('by', models.CharField(blank=True, help_text='The organiser; empty for the command line.', max_length=150)),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('changes', models.TextField(blank=True, help_text='What a correction changed, a line for each.')),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('result', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='companion.result')),
            ],
            options={
                'verbose_name_plural': 'ledger entries',
            },
        ),
        migrations.CreateModel(
            name='Sortie',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(max_length=60)),
                ('outcome', models.CharField(max_length=4)),
                ('aircraft', models.CharField(blank=True, max_length=60)),
                ('kills', models.PositiveSmallIntegerField(default=0)),
                ('vp', models.IntegerField(default=0)),
                ('fate', models.CharField(max_length=12)),
                ('skill_points', models.PositiveSmallIntegerField(default=0)),
                ('level', models.PositiveSmallIntegerField(blank=True, help_text='The skill level that it flew at.', null=True)),
                ('plane', models.PositiveSmallIntegerField(default=0, help_text='Its number in the posted game, if any.')),
                ('pilot', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.pilot')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.player')),
                ('result', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sorties', to='companion.result')),
            ],
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_player_to_a_name'),
        ),
        migrations.AddConstraint(
            model_name='pilot',
            constraint=models.UniqueConstraint(fields=('player', 'key'), name='one_pilot_to_a_call_sign'),
        ),
        migrations.AddConstraint(
            model_name='assignment',
            constraint=models.UniqueConstraint(fields=('fixture', 'plane'), name='one_assignment_to_a_plane'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.UniqueConstraint(fields=('campaign', 'date', 'key', 'number'), name='one_result_to_a_game'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.UniqueConstraint(condition=models.Q(('stage__gt', 0), ('state', 'counted')), fields=('campaign', 'stage'), name='one_result_to_a_stage'),
        ),
    ]
