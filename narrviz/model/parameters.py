"""All parameters. They are grouped by the step that reads them, and addressed by name alone."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from narrviz.model.errors import NarrvizError
from narrviz.model.flow import FlowParameters
from narrviz.model.plot import PlotParameters
from narrviz.model.scenes import SceneParameters
from narrviz.model.settings import Setting, setting


@dataclass(frozen=True)
class TextParameters:
    kind: str = setting(
        "detect",
        "Kind of work",
        "Read the text as this kind of work, if it was taken for another.",
        choices={
            "detect": "Automatic",
            "screenplay": "Screenplay",
            "play": "Play",
            "prose": "Prose",
        },
    )
    spacy_pipeline: str = setting(
        "",
        "spaCy pipeline",
        "Find names with this installed spaCy pipeline instead of the built-in English model.",
        zero="Built-in model",
        advanced=True,
    )


@dataclass(frozen=True)
class Parameters:
    text: TextParameters = TextParameters()
    scenes: SceneParameters = SceneParameters()
    plot: PlotParameters = PlotParameters()
    flow: FlowParameters = FlowParameters()

    def values(self) -> dict[str, Any]:
        return {name: getattr(getattr(self, _GROUP_OF[name]), name) for name in SETTINGS}

    def changed(self, **values: object) -> Self:
        result = self
        for name, value in values.items():
            if name not in SETTINGS:
                raise NarrvizError(f"There is no parameter {name!r}. Try: {', '.join(SETTINGS)}.")
            group = getattr(result, _GROUP_OF[name])
            group = replace(group, **{name: SETTINGS[name].checked(value)})
            result = replace(result, **{_GROUP_OF[name]: group})
        return result


_GROUPS = ("plot", "scenes", "flow", "text")  # in the order of the form
_DECLARED = [(g, f) for g in _GROUPS for f in fields(getattr(Parameters(), g))]
_GROUP_OF: dict[str, str] = {field.name: group for group, field in _DECLARED}
SETTINGS: dict[str, Setting] = {field.name: field.metadata["setting"] for _, field in _DECLARED}
