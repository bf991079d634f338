"""What tells one game played on phones from every other, in any database, without giving away its address."""

import hmac
import re

from companion.models.game import CODE_LETTERS

# Letters only, so that no spreadsheet takes one for a number. Sixteen of them hold nearly 68 bits.
LENGTH = 16
PATTERN = re.compile(f"[{CODE_LETTERS}]{{{LENGTH}}}")


def fingerprint_of(game_id: str, secret: str) -> str:
    """It is keyed by the game's secret, since an id alone is short enough to be found by trying them all."""
    number = int.from_bytes(hmac.digest(secret.encode(), f"fingerprint {game_id}".encode(), "sha256"))
    letters = []
    for _ in range(LENGTH):
        number, place = divmod(number, len(CODE_LETTERS))
        letters.append(CODE_LETTERS[place])
    return "".join(letters)
