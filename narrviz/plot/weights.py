"""The fitted weights of the default method. `training/story_lines.py` rebuilds them."""

import json
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import FloatArray, logistic
from narrviz.model.resources import RESOURCES

PATH = RESOURCES / "plot" / "weights.json"
BIAS = "bias"

Model = Mapping[str, float]  # a logistic regression's weights, by feature


class Weights(NamedTuple):
    cuts: Model  # does the line go on over this cut?
    few: Model  # are these two scenes in one line? For works of a few long scenes, like plays
    many: Model  # the same for works of many short ones, like films


@cache
def shipped() -> Weights:
    return Weights(**json.loads(PATH.read_text(encoding="utf-8")))


def predict(model: Model, features: Mapping[str, FloatArray]) -> FloatArray:
    return logistic(np.asarray(sum(model[name] * x for name, x in features.items()) + model[BIAS]))
