"""The corrections that can be made at one place in the text: its menu, and so its keys."""

from collections.abc import Callable
from functools import partial

from narrviz import edits
from narrviz.edits import Edit
from narrviz.edits.text import speech_for
from narrviz.gui.facts import TYPE_NAMES, narrators
from narrviz.gui.menus import Menu, add_entity_edits, add_scene_edits
from narrviz.gui.menus.entities import add_narrators
from narrviz.gui.panes.text.caret import word_at
from narrviz.gui.panes.text.marks import Marker, speeches_in
from narrviz.model.document import Kind, Role, Span
from narrviz.model.entities import EntityType, Speech
from narrviz.model.errors import NarrvizError
from narrviz.review.base import PROSE_ROLE_NAMES, ROLE_NAMES, excerpt
from narrviz.review.likely import likely_meanings, likely_speakers

CHOICES = 9
LONGEST_MENTION = 120  # characters


class Target:
    """What the user points at: the words that they marked, or else all that is at the caret."""

    def __init__(self, marker: Marker, caret: int, marked: Span | None) -> None:
        self.marker, self.marked = marker, marked
        self.analysis = analysis = marker.analysis
        text = analysis.document.text
        if marked:
            words = text[marked.start : marked.end]
            start = marked.end - len(words.lstrip())
            self.words = Span(start, start + len(words.strip()))
        else:
            self.words = word_at(text, caret)
        self.offset = self.words.start
        self.mention = self._mention()
        if self.mention is not None:
            self.words = analysis.annotation.span(self.mention)
        self.block = analysis.document.block_at(self.offset)
        self.passage = Span(*self.block[:2]) if self.block and not marked else self.words

    def _mention(self) -> int | None:
        if not self.marked:
            return self.analysis.mention_at(self.offset)
        annotation = self.analysis.annotation
        rows = annotation.mentions.within(self.offset, self.offset + 1)
        exact = (r for r in range(rows.start, rows.stop) if annotation.span(r) == self.words)
        return next(exact, None)

    @property
    def speech(self) -> Speech | None:
        try:
            return speech_for(self.analysis, self.offset)
        except NarrvizError:
            return None

    @property
    def speech_beside(self) -> Speech | None:
        """The nearest speech in the paragraph, which is what "said Orla" is about."""

        def distance(speech: Speech) -> int:
            return max(speech.start - self.offset, self.offset - speech.end)

        return min(speeches_in(self.analysis, self.passage), key=distance, default=None)


def add_corrections(menu: Menu, target: Target) -> None:
    if target.words.start == target.words.end:
        return
    if target.block and target.block.role is Role.OMITTED:
        menu.add("Put back in the analysis", edits.put_back(*target.passage), key="O")
        _add_roles(menu, target)
    else:
        on_speech = target.speech and target.mention is None and not target.marked
        for add in (_add_speech, _add_mention) if on_speech else (_add_mention, _add_speech):
            add(menu, target)
            menu.addSeparator()
        _add_roles(menu, target)
        what = "these words" if target.marked else "this paragraph"
        menu.add(f"Leave {what} out", edits.leave_out(*target.passage), key="O")
        menu.addSeparator()
        _add_scene(menu, target)
    _add_reset(menu, target)


def _add_mention(menu: Menu, target: Target) -> None:
    analysis, words = target.analysis, target.words
    if words.end - words.start > LONGEST_MENTION:
        return
    wording = analysis.document.quote(*words)
    if not any(map(str.isalnum, wording)):
        return
    if not target.speech and narrators(analysis):
        add_narrators(menu.sub("The narrator throughout is", "N"), analysis)
    quoted = f"“{excerpt(analysis.document, words, 24)}”"
    meant = None if target.mention is None else int(analysis.mentions.entity[target.mention])
    likely = likely_meanings(analysis, words, meant)[:CHOICES]
    every = f"Every {quoted}" if meant is None else f"Every such {quoted}"
    for label, key, edit in (
        (quoted, "M", partial(edits.set_mention, *words)),
        (every, "Shift+M", partial(edits.set_similar_mentions, *words)),
    ):
        meanings = menu.sub(f"{label} means", key)
        _add_choices(meanings, target, likely, (meant,), edit)
        meanings.pick("Someone or something else", edit)
        if meant is not None:
            meanings.add("Nothing", edit(None))
    new = menu.sub(f"Make {quoted} a new", "E")
    for kind, name in TYPE_NAMES.items():
        new.add(name, edits.create_entity(wording, kind))
    if meant is not None:
        entity, tracked = analysis.entities[meant], meant in analysis.tracked
        menu.add("Not a mention", edits.set_mention(*words, None), key="Del")
        toggle = edits.track(entity.id, tracked=not tracked)
        menu.add(f"{'Stop tracking' if tracked else 'Track'} {entity.name}", toggle, key="T")
        add_entity_edits(menu.sub(f"Edit {entity.name}", "G"), [entity.id])


def _add_choices(
    menu: Menu,
    target: Target,
    likely: list[int],
    current: tuple[int | None, ...],
    edit: Callable[[str], Edit],
) -> None:
    """The likely entities, each on a number key."""
    for number, index in enumerate(likely, 1):
        entity = target.analysis.entities[index]
        action = menu.add(
            entity.name, edit(entity.id), checked=index in current, colour=entity.colour
        )
        action.setText(f"&{number}  {action.text()}")
    menu.addSeparator()


def _add_speech(menu: Menu, target: Target) -> None:
    analysis, speech = target.analysis, target.speech
    if meant := speech or target.speech_beside:
        likely = likely_speakers(analysis, meant)
        speak = partial(edits.set_speaker, meant.start)
        speakers = menu.sub("Spoken by", "S")
        _add_choices(speakers, target, likely[:CHOICES], meant.speakers, speak)
        speakers.pick("Someone else", speak, EntityType.ACTOR)
        speakers.add("Unknown", speak(None), checked=not meant.speakers)
        _add_addressees(menu.sub("Spoken to", "A"), target, meant, likely)
    if analysis.document.kind is Kind.PROSE:
        if speech:
            span = target.words if target.marked else Span(speech.start, speech.end)
            menu.add("Not speech", edits.mark_speech(*span, False), key="Q")
        if target.marked:
            menu.add("Mark as speech", edits.mark_speech(*target.words), key="" if speech else "Q")


def _add_addressees(menu: Menu, target: Target, speech: Speech, likely: list[int]) -> None:
    ids = [target.analysis.entities[index].id for index in speech.addressees]
    address = partial(edits.set_addressees, speech.start)

    def toggle(actor: str) -> Edit:
        if actor in ids:
            return address(*(other for other in ids if other != actor))
        return address(*ids, actor)

    others = dict.fromkeys((*speech.addressees, *likely))
    listeners = [index for index in others if index not in speech.speakers]
    _add_choices(menu, target, listeners[:CHOICES], speech.addressees, toggle)
    menu.pick("Someone else", toggle, EntityType.ACTOR)
    menu.add("Nobody", address(), checked=not ids)


def _add_roles(menu: Menu, target: Target) -> None:
    prose = target.analysis.document.kind is Kind.PROSE
    roles = menu.sub("These lines are" if target.marked else "This line is", "L")
    for role, name in (PROSE_ROLE_NAMES if prose else ROLE_NAMES).items():
        current = target.block is not None and target.block.role is role
        roles.add(name, edits.set_role(*target.passage, role), checked=current)


def _add_scene(menu: Menu, target: Target) -> None:
    scene = target.analysis.scene_at(target.offset)
    menu.add("Start a scene here", edits.add_boundary(target.offset), key="B")
    if scene:
        menu.add("Join to the scene before", edits.remove_boundary(target.offset), key="J")
    add_scene_edits(menu.sub("This scene", "C"), [scene])


def _add_reset(menu: Menu, target: Target) -> None:
    """Offer to take back what was said of the narrowest thing here that has corrections."""
    speech, marker = target.speech, target.marker
    turn = [s for s in target.analysis.speeches if s.turn == speech.turn] if speech else []
    around = [Span(turn[0].start, turn[-1].end)] if turn else []
    spans = (target.words,) if target.marked else (target.words, *around, target.passage)
    if fixes := next(filter(None, map(marker.corrections, spans)), None):
        what = "my correction" if len(fixes) == 1 else f"my {len(fixes):,} corrections"
        menu.addSeparator()
        menu.add(f"Reset {what} here", edits.reset_corrections(*fixes), key="R")
