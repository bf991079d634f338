"""The released address of companion.rulesets.squadron.turning."""

from companion.printing.aids import cutouts_document
from companion.printing.document import Document
from companion.rules.charts import Charts
from companion.rulesets.squadron.turning import MOST_POINTS, Point, turning_templates

__all__ = ["MOST_POINTS", "Point", "turning_document"]


def turning_document(charts: Charts) -> Document:
    return cutouts_document(turning_templates(charts))
