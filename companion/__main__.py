"""The `kneeboard` command: serves by default, or runs one of the club's commands."""

import os
import pkgutil
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import load_command_class

from companion.management import commands


def main() -> None:
    try:
        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def run(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
    # Every command migrates by itself.
    known = [name.replace("_", "-") for _, name, _ in pkgutil.iter_modules(commands.__path__) if name != "migrate"]
    name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "serve"
    if name not in known:
        sys.exit(f"kneeboard has no command {name!r}. It has: {', '.join(known)}.")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"{error}. For PostgreSQL, install Kneeboard with its 'postgres' extra.")
    command = load_command_class("companion", name.replace("-", "_"))
    if name == "serve":
        command.help += f" Other commands, each with its own --help: {', '.join(n for n in known if n != name)}."
    command.run_from_argv(["kneeboard", name, *arguments])


if __name__ == "__main__":
    main()
