from typing import Any

import companion.models.game
import django.db.models.deletion
from django.db import migrations, models

from companion.models.revision import stop_watching


def drop_triggers(apps: Any, editor: Any) -> None:
    stop_watching(editor.connection)


class Migration(migrations.Migration):

    dependencies = [
        ('companion', '0013_designed_as'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='bye_points',
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name='campaign',
            name='draw_points',
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name='campaign',
            name='loss_points',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='campaign',
            name='rounds_planned',
            field=models.PositiveSmallIntegerField(default=0, help_text='0 if it ends with the last round drawn.'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='tie_breaks',
            field=models.CharField(blank=True, default='wins vp kills games', help_text='Keys, in order.', max_length=100),
        ),
        migrations.AddField(
            model_name='campaign',
            name='win_points',
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.CreateModel(
            name='Enrolment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=companion.models.game.new_token, help_text='The secret of the personal link.', max_length=32, unique=True)),
                ('team', models.CharField(blank=True, help_text='The name of their team in a season, if any.', max_length=60)),
                ('dropped_out', models.BooleanField(default=False)),
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='enrolment', to='companion.player')),
            ],
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('method', models.CharField(choices=[('swiss', 'Swiss'), ('round-robin', 'Round robin'), ('by-hand', 'By hand')], max_length=12)),
                ('date', models.DateField(blank=True, null=True)),
                ('rules', models.CharField(blank=True, help_text='Empty if the players choose what to play.', max_length=20)),
                ('mission', models.CharField(blank=True, max_length=40)),
                ('title', models.CharField(blank=True, max_length=120)),
                ('first_side', models.CharField(blank=True, max_length=60)),
                ('second_side', models.CharField(blank=True, max_length=60)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='companion.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Pairing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.PositiveSmallIntegerField(blank=True, help_text='Empty for a bye.', null=True)),
                ('after_result', models.BigIntegerField(default=0, help_text='The newest result when drawn. Only later ones settle.')),
                ('walkover', models.CharField(blank=True, choices=[('player', 'Player'), ('opponent', 'Opponent'), ('neither', 'Neither')], max_length=10)),
                ('game', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='companion.game')),
                ('opponent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.player')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='companion.player')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pairings', to='companion.round')),
            ],
        ),
        migrations.CreateModel(
            name='PlayerPhone',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='phones', to='companion.enrolment')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('digest', 'enrolment'), name='one_link_to_a_phone')],
            },
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='one_round_to_a_number'),
        ),
        # Going back, SQLite cannot remake the rounds' table while the pairings' triggers name it.
        migrations.RunPython(migrations.RunPython.noop, drop_triggers),
    ]
