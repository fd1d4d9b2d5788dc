"""From a state to its analysis: every step, in order."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

from narrviz import flow, plot, readers, scenes
from narrviz.language.annotation import annotate
from narrviz.language.identities.keeping import with_identities
from narrviz.language.reading import read
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import RoleFix, only
from narrviz.model.document import Document
from narrviz.model.reading import Reading
from narrviz.model.state import State
from narrviz.model.steps import Cache, Progress
from narrviz.plot.cast import among
from narrviz.script import stage

_thread_pools = cache(ThreadpoolController)


@contextmanager
def _unhindered() -> Iterator[None]:
    """Without two things that cost a run time and gain it nothing.

    Our matrices are small, so BLAS's threads only wait on each other. And the steps make many
    objects but no cycles, which the garbage collector would look for again and again.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        with _thread_pools().limit(limits=1, user_api="blas"):
            yield
    finally:
        if collecting:
            gc.enable()


class Pipeline:
    """Analyses one state after another, running only the steps whose inputs have changed."""

    def __init__(self, reading: Reading | None = None) -> None:
        self.reading = reading  # the slow steps' last result, from which the next one borrows
        self._cache = Cache()

    def run(self, state: State, progress: Progress | None = None) -> Analysis:
        with self._cache.run(progress), _unhindered():
            return self._analyse(state)

    def _read(self, document: Document, spacy_pipeline: str) -> Reading:
        # What is borrowed saves time but never changes the result, so it is no part of the key.
        self.reading = self._cache.fetch(
            read, (document, spacy_pipeline), lambda: read(document, spacy_pipeline, self.reading)
        )
        self.reading = with_identities(document, self.reading)
        return self.reading

    def _analyse(self, state: State) -> Analysis:
        parameters, fixes = state.parameters, state.corrections
        document = readers.restructure(state.document, parameters.text.kind, only(RoleFix, fixes))
        script = stage(document)
        reading = self._read(document.as_read, parameters.text.spacy_pipeline)
        annotation = annotate(document, script, reading, state.glossary, fixes, state.colours)

        activity = scenes.measure_activity(document, annotation, parameters.scenes)
        found, scene_notices = scenes.find_scenes(
            document, script, reading, annotation, activity, parameters.scenes, fixes
        )
        tracked = scenes.tracked_entities(document, annotation, found, state.glossary)

        networks = plot.build_networks(document, annotation, found)
        features = plot.measure_features(networks, len(found), parameters.plot)
        work = plot.Material(document, reading, annotation, found, tracked, networks, features)
        return Analysis(
            state=state,
            document=document,
            reading=reading,
            annotation=annotation,
            tracked=tracked,
            activity=activity,
            scenes=found,
            networks=networks,
            cast_networks=among(networks, tracked),
            features=features,
            plot=plot.find_story_lines(work, state),
            flow=flow.build_flow(document, annotation, found, tracked, parameters.flow),
            notices=(*annotation.notices, *scene_notices),
        )
