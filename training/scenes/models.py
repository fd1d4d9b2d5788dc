"""Fit all four models."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from narrviz.model.arrays import IntArray
from narrviz.model.scenes import Scene, SceneParameters
from narrviz.model.script import Script
from narrviz.scenes import find_scenes, measure_activity
from narrviz.scenes.glossary import importance_clues, words_on_stage
from narrviz.scenes.kinds import sort_entities
from narrviz.scenes.neural import Models, Weights
from training.scenes import examples
from training.scenes.corpus import Work
from training.scenes.fit import Example, Recipe, fit

CHANGES = Recipe(item_width=64, width=48, epochs=7)
PLACES = Recipe(item_width=16, width=32, epochs=6, decay=0.1)
PRESENCE = Recipe(item_width=16, width=32, epochs=6, decay=0.1)


def fit_models(works: Sequence[Work]) -> Models:
    models = Models(
        changes=fit([examples.change_example(work) for work in works], CHANGES),
        places=_fit_on_scenes(works, examples.place_example, PLACES),
        presence=_fit_on_scenes(works, examples.presence_example, PRESENCE),
        glossary={},
    )
    return replace(models, glossary=_fit_glossary([w for w in works if w.is_story], models))


def scenes_of(work: Work, models: Models, **options: Any) -> tuple[Scene, ...]:
    document, annotation, parameters = work.document, work.annotation, SceneParameters(**options)
    activity = measure_activity(document, annotation, parameters)
    return find_scenes(
        document, Script(), work.reading, annotation, activity, parameters, models=models
    )[0]


def _fit_on_scenes(
    works: Sequence[Work], example: Callable[[Work, IntArray], Example], recipe: Recipe
) -> Weights:
    made = (example(work, np.array([s.start for s in work.labels.scenes])) for work in works)
    return fit([each for each in made if len(each.target)], recipe)


def _fit_glossary(stories: Sequence[Work], models: Models) -> Weights:
    """A logistic model for each type of entity."""
    clues, listed, masks = [], [], []
    for work in stories:
        kinds = sort_entities(work.annotation.entities)
        on_stage = words_on_stage(work.document, scenes_of(work, models), len(kinds.actor))
        clues.append(importance_clues(work.document, work.annotation.mentions, on_stage))
        listed.append(examples.identities(work).any(axis=1))
        masks.append(kinds.masks)
    x, y = np.concatenate(clues), np.concatenate(listed)
    fits = (
        LogisticRegression(fit_intercept=False, max_iter=500).fit(x[rows], y[rows])
        for rows in np.hstack(masks)
    )
    return {"weights": np.array([each.coef_[0] for each in fits], np.float32)}
