"""Turning a finished page into one that needs no server.

The patterns meet only our templates' markup: in users' text, quotes and angle brackets are already escaped.
"""

import re
from collections.abc import Callable
from html import unescape

_ANCHOR = re.compile(r"<a\b(?P<attributes>[^>]*)>(?P<content>.*?)</a>", re.DOTALL)
_OTHER_TAG = re.compile(r"<(?:link|img)\b[^>]*>")
_ADDRESS = re.compile(r'\b(?:href|src)="(?P<address>[^"]*)"')
_A_BUTTON = re.compile(r'\bclass="[^"]*\b(?:button|back|aside)\b')
_SCRIPTING = re.compile(r'<script\b.*?</script>|\shx-[a-z-]+="[^"]*"(?=[^<>]*>)', re.DOTALL)


def relinked(html: str, file_for: Callable[[str], str | None]) -> str:
    """Return the page with each address replaced by its file. With none, a button goes and a link becomes text."""

    def with_file(tag: str) -> str | None:
        found = _ADDRESS.search(tag)
        if found is None or found["address"].startswith("#"):
            return tag
        file = file_for(unescape(found["address"]))
        return file and f"{tag[: found.start('address')]}{file}{tag[found.end('address') :]}"

    def anchor(found: re.Match[str]) -> str:
        if attributes := with_file(found["attributes"]):
            return f"<a{attributes}>{found['content']}</a>"
        return "" if _A_BUTTON.search(found["attributes"]) else f"<span>{found['content']}</span>"

    html = _OTHER_TAG.sub(lambda found: with_file(found[0]) or "", _SCRIPTING.sub("", html))
    return _ANCHOR.sub(anchor, html)
