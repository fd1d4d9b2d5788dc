"""The character networks as the user sees them: among the characters in the glossary."""

from dataclasses import fields

import numpy as np

from narrviz.model.plot import Networks
from narrviz.model.steps import step


@step("Building the cast's network")
def among(networks: Networks, cast: frozenset[int]) -> Networks:
    """Each scene's network without anybody else. A character's own totals stay whole."""
    members = list(cast)
    rows = np.isin(networks.source, members) & np.isin(networks.target, members)
    return Networks(*(getattr(networks, column.name)[rows] for column in fields(networks)))
