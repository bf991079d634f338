"""Gnatz's jets from above."""

from companion.rules.charts import Row
from companion.rulesets.silhouettes import canopy, solid

INTERCEPTOR = solid(
    "0,-80 ~7,-70 8,-38 17,-36 19,-22 62,22 62,40 20,34 20,46 40,66 40,77 18,72 16,78 4,78 0,70",
) + canopy(-60, -32, 3.8)


def outline(type: Row) -> str:
    """The rules have one airframe, which types only arm differently."""
    return INTERCEPTOR
