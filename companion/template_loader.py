"""Templates are indented for people. Phones and the typesetter need none of it."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class Unindented(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        """The template's source without its indentation. Line breaks stay, and so do the values that it is given."""
        return _INDENTATION.sub("", super().get_contents(origin))
