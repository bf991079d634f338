"""A game's prompts as one seat is shown them: the next thing in the dock, and the rest folded plane by plane."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from companion.play.perform import actions_for
from companion.rules.table import Table
from companion.rules.turns import names
from companion.rulesets.base import Aside, Button, Cue, Prompt, Remark
from companion.views.access import Sitting

# From this many boxes of a kind, all but the first fold away.
FOLD_FROM = 3


@dataclass
class Box:
    """The prompts about one plane, or one prompt about none. They hold only the buttons that this seat may tap."""

    plane: int
    # Boxes of one kind ask the same thing of different planes.
    kind: str
    prompts: list[Prompt] = field(default_factory=list)
    # Whether it waits for this seat, says how the phase stands, or waits for another seat.
    task: bool = False
    cue: bool = False
    theirs: bool = False


@dataclass
class Fold:
    """Boxes that are like one already shown, that of the plane named in `like`. `planes` names the others."""

    number: int
    like: str
    planes: str
    boxes: list[Box]


@dataclass
class Prompting:
    # The box in the dock, if any.
    next: Box | None
    shown: list[Box]
    folds: list[Fold]


def arrange(seated: Sitting, prompts: Iterable[Prompt], dock_is_due: bool) -> Prompting:
    """Return the prompts in their places. Those that wait for this seat come first, and those for others last."""
    boxes = sorted(_boxes(seated, prompts), key=lambda box: (not box.task, box.theirs))
    following = _next(boxes, dock_is_due)
    kinds: dict[tuple[str, bool], list[Box]] = {}
    for box in boxes:
        if box.plane:
            kinds.setdefault((box.kind, box.theirs), []).append(box)
    folds = [_fold(seated.view, alike) for alike in kinds.values() if len(alike) >= FOLD_FROM]
    folded = {box.plane for fold in folds for box in fold.boxes}
    return Prompting(following, [box for box in boxes if box is not following and box.plane not in folded], folds)


def _next(boxes: list[Box], dock_is_due: bool) -> Box | None:
    """Return the seat's first task; or else how the phase stands; or else what it is waiting for."""
    tasks = [box for box in boxes if box.task]
    cues = [box for box in boxes if box.cue]
    awaited = [box for box in boxes if box.theirs and not dock_is_due]
    return next(iter(tasks or cues or awaited), None)


def _fold(view: Table, alike: list[Box]) -> Fold:
    first, *others = (view.plane(box.plane) for box in alike)
    return Fold(number=first.number, like=first.name, planes=names(others), boxes=alike[1:])


def _boxes(seated: Sitting, prompts: Iterable[Prompt]) -> list[Box]:
    boxes: list[Box] = []
    by_plane: dict[int, Box] = {}
    for prompt in prompts:
        usable = tuple(_usable(seated, prompt.buttons))
        number, optional = _subject(prompt), isinstance(prompt, Aside | Cue)
        box = by_plane.get(number)
        if box is None:
            box = Box(plane=number, kind=_kind(seated.view, prompt, number), cue=isinstance(prompt, Cue))
            boxes.append(box)
            if number:
                by_plane[number] = box
        # An umpire keeps the buttons of a player's task, but is not pressed to use them.
        stands_by = bool(number) and not seated.view.controls(seated.view.plane(number))
        if usable and not optional and not box.task and not stands_by:
            box.prompts.insert(0, Prompt(prompt.text, usable))
            box.task, box.theirs, box.kind = True, False, usable[0].action
        else:
            box.prompts.append(Prompt(prompt.text, usable))
            box.theirs = box.theirs or bool(prompt.buttons and (stands_by or not usable) and not (optional or box.task))
    return boxes


def _subject(prompt: Prompt) -> int:
    """Return the number of the one plane that the prompt is about, or 0."""
    if isinstance(prompt, Remark):
        return prompt.plane
    planes = {button.plane for button in prompt.buttons}
    return planes.pop() if len(planes) == 1 and not isinstance(prompt, Cue) else 0


def _kind(view: Table, prompt: Prompt, number: int) -> str:
    if prompt.buttons:
        return prompt.buttons[0].action
    return prompt.text.replace(view.plane(number).name, "") if number else ""


def _usable(seated: Sitting, buttons: Iterable[Button]) -> Iterator[Button]:
    """Yield those of a prompt's buttons that this seat may tap."""
    for button in buttons:
        action = actions_for(seated.game.rules)[button.action]
        plane = seated.view.plane(button.plane) if button.plane else None
        if action.open_to(seated.view, plane):
            yield button._replace(at_once=button.at_once or not action.has_form)
