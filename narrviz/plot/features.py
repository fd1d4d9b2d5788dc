"""Importance, speech length and activeness, for each character and scene (Eq. 4 to 9)."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.plot import Features, Networks, PlotParameters
from narrviz.model.steps import step


def measure_features(networks: Networks, scenes: int, parameters: PlotParameters) -> Features:
    return _features(networks, scenes, parameters.conversation_weight)


@step("Measuring characters")
def _features(networks: Networks, scenes: int, conversation_weight: float) -> Features:
    own = networks.source == networks.target
    scene, spoken, involved = networks.scene[own], networks.speeches[own], networks.exchanged[own]
    lengths, active = ratio(networks.words[own], spoken), ratio(spoken, involved)  # Eq. 7 and 9
    return Features(
        scene=scene,
        actor=networks.source[own],
        importance=importance(scene, involved, networks.conversations[own], conversation_weight),
        length=lengths,
        activeness=active,
        scene_length=scene_mean(scene, lengths, scenes),
        scene_activeness=scene_activeness(scene, active, scenes),
    )


def importance(
    scene: IntArray, involved: IntArray, conversations: IntArray, conversation_weight: float
) -> FloatArray:
    """Speeches and conversations taken part in, against the most of anyone in the scene (Eq. 5)."""

    def relative(counts: IntArray) -> FloatArray:
        most = np.zeros(scene.max(initial=0) + 1, counts.dtype)
        np.maximum.at(most, scene, counts)
        return ratio(counts, most[scene])

    by_speeches, by_conversations = relative(involved), relative(conversations)
    return (1 - conversation_weight) * by_speeches + conversation_weight * by_conversations


def scene_activeness(scene: IntArray, activeness: FloatArray, scenes: int) -> FloatArray:
    """How evenly the talk is shared (Eq. 9). Those who only listen are left out."""
    surprise = -np.log(np.where(activeness > 0, activeness, np.nan))
    return 1 / (1 + scene_mean(scene, surprise, scenes))


def scene_mean(scene: IntArray, values: FloatArray, scenes: int) -> FloatArray:
    """The mean of each scene's values that are not missing (Eq. 7)."""
    known = ~np.isnan(values)
    totals = np.bincount(scene[known], values[known], scenes)
    return ratio(totals, np.bincount(scene[known], minlength=scenes))


def ratio(above: IntArray | FloatArray, below: IntArray) -> FloatArray:
    """A quotient that is missing where it would divide by zero."""
    return np.divide(above, np.where(below > 0, below, np.nan))
