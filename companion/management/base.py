"""What every command shares: a ready database, and failures in plain words."""

import io
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from companion.management.database import prepare_database
from companion.play.restoring import BeingRestored
from companion.rules.refusals import Refusal


class ClubCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def run_from_argv(self, argv: list[str]) -> None:
        # Windows would otherwise write redirected output in a code page that cannot spell every name.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            prepare_database()
            return super().execute(*args, **options)
        except (CommandError, Refusal, BeingRestored) as error:
            message = str(error)
        except DatabaseError as error:
            where = settings.KNEEBOARD_DATA if connection.vendor == "sqlite" else "DATABASE_URL"
            message = f"Kneeboard cannot use its database at {where}: {str(error).strip()}"
        except OSError as error:
            message = f"{error.filename}: {error.strerror}." if error.filename else f"{error}."
        except KeyboardInterrupt:
            message = "Stopped."
        if getattr(self, "_called_from_command_line", False):
            sys.exit(message)
        raise CommandError(message)
