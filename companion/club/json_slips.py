"""What went wrong in a JSON file that someone edited by hand, in plain words."""

import json

_LAST_COMMA = "the last item before a closing bracket takes no comma. Take it out"
_UNCLOSED = "a text has no closing quotation mark, or holds a tab"
# By how Python's own message starts.
_CAUSES = {
    "Expecting value": "a value is missing, or is not a number, true, false or a text in double quotes",
    "Expecting property name": "a name in double quotes should come next",
    "Expecting ':'": "a colon is missing after a name",
    "Expecting ','": "a comma or a closing bracket should come next",
    "Unterminated string": _UNCLOSED,
    "Invalid control character": _UNCLOSED,
    "Invalid \\": "a backslash in a text must be written twice",
    "Extra data": "something follows the last closing bracket",
}


def slip_in(error: json.JSONDecodeError, kind: str = "charts") -> tuple[int, str]:
    """The line to mend, and what is wrong there."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    # A comma too many or too few is noticed only at the next thing, which may be lines further on.
    line_before = before.count("\n") + 1
    if after.startswith(("//", "/*", "#")):
        return error.lineno, f"a {kind} file cannot hold comments. Take this one out"
    if not after:
        return line_before, "the file ends before its last closing bracket"
    if "trailing comma" in error.msg:
        return error.lineno, _LAST_COMMA
    if before.endswith(",") and after.startswith(("}", "]")):
        return line_before, _LAST_COMMA
    if after.startswith(("'", "“", "”", "‘", "’", "„")):
        return error.lineno, 'text must stand between straight double quotes, like "this"'
    if error.msg.startswith("Expecting ',' delimiter") and after.startswith('"'):
        return line_before, "a comma is missing"
    cause = next((cause for start, cause in _CAUSES.items() if error.msg.startswith(start)), error.msg)
    return error.lineno, cause
