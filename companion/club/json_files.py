"""What Kneeboard's JSON files share: a size limit, a heading that says what each is, and slips in plain words."""

import json
import re
from collections import Counter
from typing import Any

from companion.club.json_slips import slip_in
from companion.rules.refusals import Refusal

LARGEST = 1024 * 1024


def read(content: bytes, kind: str, format: int, not_ours: str) -> dict[str, Any]:
    """The members of a file that says it is of this kind and format. Raises Refusal."""
    if len(content) > LARGEST:
        raise Refusal(f"A {kind} file is at most {LARGEST // 1024**2} MB, and that one is larger.")
    try:
        document = _parse(content)
    except json.JSONDecodeError as error:
        if not re.search(rf"kneeboard\W{{1,20}}{kind}", error.doc):
            raise Refusal(not_ours) from None
        line, cause = slip_in(error, kind)
        raise Refusal(f"That file is damaged at line {line}: {cause}. Nothing was imported.") from None
    except (ValueError, RecursionError):
        raise Refusal(not_ours) from None
    if not isinstance(document, dict) or document.get("kneeboard") != kind:
        raise Refusal(not_ours)
    if isinstance(given := document.get("format"), int) and given > format:
        raise Refusal("That file is from a newer Kneeboard. Upgrade, then import it.")
    if given not in (format, str(format)):
        raise Refusal(f'That file is damaged: it must say "format": {format}. Nothing was imported.')
    return document


def _parse(content: bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_each_once)
    except UnicodeDecodeError:
        # What an older Notepad saves.
        return json.loads(content.decode("cp1252"), object_pairs_hook=_each_once)


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise Refusal(f"That file has {name[:60]!r} twice in one place. Keep one, and import it again.")
    return dict(pairs)
