"""The facts that a correction lacks. It asks for each as it needs it, the way that a rule asks for its dice."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.rules import checks


class Answer(NamedTuple):
    value: Any
    label: str
    note: str = ""


class Question(NamedTuple):
    """`key` is the choice that answers it in a command. A command that leaves it out gets `usual`."""

    key: str
    label: str
    answers: Sequence[Answer]
    usual: Any
    # Whether a form may show `usual` as chosen already. Otherwise the player must tap an answer.
    safe_to_assume: bool = False


Ask = Callable[[Question], Any]


def as_usual(question: Question) -> Any:
    return question.usual


class Facts:
    """Answers questions from a command's choices."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self.given = given
        self.asked: set[str] = set()

    def ask(self, question: Question) -> Any:
        self.asked.add(question.key)
        answer = self.given.get(question.key, question.usual)
        return checks.one_of(f"The answer to “{question.label}”", answer, [each.value for each in question.answers])

    def check_all_used(self) -> None:
        unasked = sorted(set(self.given) - self.asked)
        checks.require(not unasked, f"This correction does not ask for: {', '.join(unasked)}.")


def numbers(key: str, label: str, choices: Sequence[int], usual: int, safe_to_assume: bool = False) -> Question:
    return Question(key, label, [Answer(number, str(number)) for number in choices], usual, safe_to_assume)
