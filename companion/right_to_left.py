"""Keeps a name in Arabic or Hebrew from reordering the English and the figures around it.

Left alone, such a name draws the figures that follow into its own direction, so that a plot of 5-4 reads 4-5. Names
reach a page inside sentences that the rules built, and inside stored logs, so the finished HTML is mended: each run of
right-to-left words gets a left-to-right mark at either end. Marks, unlike <bdi>, also work in SVG, titles and PDFs,
and `rules.names.tidy` drops them from a name that is pasted back.
"""

import re

_MARK = "\u200e"
# Unicode's blocks for right-to-left scripts, and the right-to-left mark.
_LETTERS = r"\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_ANY_LETTER = re.compile(f"[{_LETTERS}]")
_ASCII = bytes(range(128))
_APOSTROPHE = "(?:['’]|&#x27;)"
# What can stand inside one name. A comma, or a full stop and a space, stands between two.
_JOIN = rf"(?:[ \xa0\u200c\u200d]+|[-.…\"]|&quot;|{_APOSTROPHE} ?)"
# Hebrew is often typed with an apostrophe for the geresh, which can end a name. "'s" is the sentence's own.
_WORDS = rf"[{_LETTERS}]+(?:{_JOIN}[{_LETTERS}]+)*(?:{_APOSTROPHE}(?![a-z]))?"
_ATTRIBUTES = r"""(?:[^>"']|"[^"]*"|'[^']*')*+"""
_MARKUP_OR_WORDS = re.compile(
    rf"""
      <(?P<code>script|style)\b.*?</(?P=code)>
    | <textarea(?![^>]*\sreadonly).*?</textarea>  # its text is sent back
    | <(?=[^>]*\sdir="auto"){_ATTRIBUTES}>[^<]*   # someone's own prose, which keeps its own direction
    | <[a-zA-Z]{_ATTRIBUTES}>
    | {_MARK}?(?P<words>(?-x:{_WORDS})){_MARK}?
    """,
    re.DOTALL | re.VERBOSE,
)


def occurs_in(utf8: bytes) -> bool:
    """Return whether there is anything to mark off. Dropping ASCII first makes it far quicker than `isolate`."""
    return bool(_ANY_LETTER.search(utf8.translate(None, _ASCII).decode()))


def isolate(html: str) -> str:
    """Return the HTML with the right-to-left words of its text marked off. Doing it twice changes nothing more."""
    if not _ANY_LETTER.search(html):
        return html
    return _MARKUP_OR_WORDS.sub(_marked_off, html)


def _marked_off(found: re.Match[str]) -> str:
    return f"{_MARK}{found['words']}{_MARK}" if found["words"] else found[0]
