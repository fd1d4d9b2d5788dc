import re

import numpy as np
import pandas as pd
import pytest

import narrviz
from narrviz import NarrvizError
from narrviz.model.corrections import MentionFix, only

TEXT = "“Come up,” said Orla Tarn. She held the lamp. The miller watched Orla. “No,” he said."


def meanings(project):
    analysis = project.analysis
    return [
        (analysis.document.quote(*analysis.annotation.span(m)), analysis.entities[entity].name)
        for m, entity in enumerate(analysis.mentions.entity)
    ]


def placed(project):
    spans = map(project.analysis.annotation.span, range(len(project.analysis.mentions.entity)))
    return dict(zip(spans, meanings(project), strict=True))


def tracked(project):
    entities = (project.analysis.entities[e] for e in project.analysis.tracked)
    return {(entity.name, entity.type, entity.colour) for entity in entities}


def test_a_glossary_goes_out_and_comes_back_the_same(story, reopen, story_path, tmp_path):
    story.rename_entity("Silas", "<Salt & Ash>")
    story.add_alias("Noll", "splinter")
    story.merge_entities("Mr. Garland", "Mrs. Garland")
    story.track("Bishop", tracked=False)
    story.export(tmp_path / "glossary.xml")
    fresh = reopen(story_path)
    fresh.import_glossary(tmp_path / "glossary.xml")
    assert meanings(fresh) == meanings(story)
    assert tracked(fresh) == tracked(story)


def test_a_glossary_serves_for_a_sequel(story, write, tmp_path):
    story.rename_entity("Silas", "Old Silas")
    story.export(tmp_path / "glossary.xml")
    sequel = narrviz.open(write("Silas came home. Silas sat down. Then Silas slept."))
    sequel.import_glossary(tmp_path / "glossary.xml")
    assert meanings(sequel).count(("Silas", "Old Silas")) == 3


def test_a_typed_glossary_needs_only_types_and_labels(write):
    project = narrviz.open(write(TEXT))
    labels = "<label>Beacon</label><label>lamp</label>"
    xml = f'<glossary><entity id="1" type="Object">{labels}</entity></glossary>'
    project.import_glossary(write(xml, "glossary.xml"))
    assert [name for words, name in meanings(project) if "lamp" in words] == ["Beacon"]


def test_the_table_of_mentions_comes_back_with_its_changes(story, reopen, story_path, tmp_path):
    story.set_mention(*story.analysis.annotation.span(4), "=Orla")
    story.export(tmp_path / "mentions.csv", "mentions")
    fresh = reopen(story_path)
    fresh.import_coreference(tmp_path / "mentions.csv")
    assert placed(fresh) == placed(story)
    assert fresh.table("speeches")["speaker"] == story.table("speeches")["speaker"]


def test_an_unchanged_table_of_mentions_changes_nothing(story, tmp_path):
    story.export(tmp_path / "mentions.csv", "mentions")
    story.import_coreference(tmp_path / "mentions.csv")
    assert not story.modified


@pytest.mark.parametrize(
    "since",
    [
        lambda story: story.rename_entity("Silas", "The gardener"),
        lambda story: story.merge_entities("Silas", "Noll"),
        lambda story: story.set_mention(*story.analysis.annotation.span(4), "Zoë"),
        lambda story: story.leave_out(*story.analysis.scenes[-1][:2]),
    ],
)
def test_an_older_table_takes_back_nothing_done_since(story, tmp_path, since):
    story.export(tmp_path / "mentions.csv", "mentions")
    since(story)
    before, mentions = story.state, placed(story)
    story.import_coreference(tmp_path / "mentions.csv")
    assert story.state.glossary[: len(before.glossary)] == before.glossary
    assert all(
        placed(story)[fix.span] == mentions[fix.span]
        for fix in only(MentionFix, before.corrections)
    )
    assert {e.id for e in story.analysis.entities} == {
        e.id for e in story.copy(before).analysis.entities
    }
    starts = np.array([fix.span.start for fix in only(MentionFix, story.state.corrections)], int)
    assert story.analysis.document.covers(starts).all()


def test_a_changed_cue_changes_who_speaks(screenplay, tmp_path):
    table = pd.DataFrame(screenplay.table("mentions"))
    table.loc[table.index[table.form == "cue"][0], "entity"] = "Zoë"
    table.to_csv(tmp_path / "mentions.csv", index=False)
    screenplay.import_coreference(tmp_path / "mentions.csv")
    analysis = screenplay.analysis
    assert [analysis.entities[actor].name for actor in analysis.speeches[0].speakers] == ["Zoë"]


def test_a_name_that_may_be_a_renaming_or_someone_else_is_asked_about(story, tmp_path):
    story.rename_entity("Silas", "The gardener")
    story.export(tmp_path / "mentions.csv", "mentions")
    story.rename_entity("The gardener", "Zoë")
    with pytest.raises(NarrvizError, match="is called “Zoë” here, not “The gardener”"):
        story.import_coreference(tmp_path / "mentions.csv")


def test_a_new_id_makes_its_entity_once(write):
    project = narrviz.open(write("Orla climbed the stair."))
    for _ in range(2):
        project.import_coreference(write("start,end,entity,name\n0,4,actor:old-bram,Orla", "c.csv"))
    assert [(e.id, e.name) for e in project.state.glossary] == [("actor:old-bram", "Old Bram")]


def test_a_row_that_was_left_alone_holds_against_a_changed_one(write, tmp_path):
    project = narrviz.open(write("Orla climbed the stair. She held the lamp. Bram slept on."))
    table = pd.DataFrame(project.table("mentions"))
    table.loc[table.text == "Orla", "entity"] = "Zoë"
    table.to_csv(tmp_path / "mentions.csv", index=False)
    project.import_coreference(tmp_path / "mentions.csv")
    assert {("Orla", "Zoë"), ("She", "Orla")} <= set(meanings(project))
    assert [project.analysis.document.quote(*c.span) for c in project.state.corrections] == [
        "Orla",
        "She",
    ]


@pytest.mark.parametrize("column", ["entity", "name"])
def test_a_changed_tag_takes_its_speech_and_the_i_in_it_along(write, tmp_path, column):
    project = narrviz.open(write('Bram slept on. "I hold the lamp," said Orla.'))
    table = pd.DataFrame(project.table("mentions"))
    table.loc[table.text == "Orla", column] = "Bram"
    table.to_csv(tmp_path / "mentions.csv", index=False)
    project.import_coreference(tmp_path / "mentions.csv")
    assert {("Orla", "Bram"), ("I", "Bram")} <= set(meanings(project))
    assert len(project.state.corrections) == 1


@pytest.mark.parametrize(("origin", "corrections"), [("guessed", 0), ("user", 1), ("", 1)])
def test_a_row_that_agrees_is_a_correction_only_if_someone_stated_it(write, origin, corrections):
    project = narrviz.open(write("Orla climbed the stair."))
    project.import_coreference(write(f"start,end,entity,origin\n0,4,Orla,{origin}", "c.csv"))
    assert len(project.state.corrections) == corrections


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_coreference_table_is_read_as_spreadsheets_save_it(write, tmp_path, delimiter, encoding):
    project, start = narrviz.open(write(TEXT)), TEXT.index("She")
    rows = ["Start,End,Text,Entity", f"{start},{start + 3},She,Zoë", ",,,"]
    (tmp_path / "c.csv").write_bytes("\r\n".join(rows).replace(",", delimiter).encode(encoding))
    project.import_coreference(tmp_path / "c.csv")
    assert ("She", "Zoë") in meanings(project)


@pytest.mark.parametrize(
    "table",
    [
        "Mentions, second pass\n\nstart,end,entity\n1200,1203,Zoë",
        "sep=;\n;start;end;entity\n;1.200,00;1.203,00;Zoë",
        "start,end,entity\n1200.0,1203.0,Zoë",
        'start, end, entity\n"1,200", "1,203", "Zoë"',
    ],
)
def test_titles_and_number_formats_change_nothing(write, table):
    project = narrviz.open(write("Rain fell. " * 109 + " She held the lamp."))
    project.import_coreference(write(table, "c.csv"))
    assert ("She", "Zoë") in meanings(project)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", "from,to,who\n1,2,X", "the columns start, end and entity"),
        ("c.csv", "start,end,text,entity\n1,5,Gone,X", "row 2: the text there is 'Come'"),
        ("c.csv", "start,end,entity\n1,5000,X", "no range"),
        ("c.csv", "start,end,entity\none,5,X", "whole number"),
        ("c.csv", "Title\nstart,end,entity\n1.5,5,X", "row 3: start must be a whole number"),
        ("c.csv", "start,end,entity,type\n1,5,X,ghost", "row 2: .*type"),
        ("c.xlsx", "PK\3\4", "as CSV"),
        ("g.xml", "<glossary><entity>", "not well-formed"),
        ("g.xml", "<TEI/>", "no glossary"),
        ("g.xml", '<glossary><entity name="X" type="ghost"/></glossary>', "entity 1: .*type"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(write, name, content, message):
    project = narrviz.open(write(TEXT))
    load = project.import_glossary if name.endswith("xml") else project.import_coreference
    with pytest.raises(NarrvizError, match=f"{name}.*{message}"):
        load(write(content, name))
    assert not project.modified


@pytest.fixture
def booknlp(write):
    """BookNLP's files for TEXT, in which the miller is Orla's "She" and speaks both speeches."""
    tokens = re.findall(r"\w+|\S", TEXT)
    she, orla, miller = tokens.index("She"), tokens.index("Orla"), tokens.index("miller")
    write("paragraph_ID\tword\n" + "".join(f"0\t{token}\n" for token in tokens), "b.tokens")
    write(
        "quote_start\tquote_end\tchar_id\tquote\n"
        f"0\t4\t7\t“ Come up , ”\n{miller + 4}\t{miller + 7}\tNone\t“ No , ”\n",
        "b.quotes",
    )
    return write(
        "COREF\tstart_token\tend_token\tprop\tcat\ttext\n"
        f"3\t{orla}\t{orla + 1}\tPROP\tPER\tOrla Tarn\n"
        f"3\t{miller + 2}\t{miller + 2}\tPROP\tPER\tOrla\n"
        f"7\t{she}\t{she}\tPRON\tPER\tShe\n"
        f"7\t{miller - 1}\t{miller}\tNOM\tPER\tThe miller\n",
        "b.entities",
    )


def test_booknlps_people_and_speakers_replace_ours(write, booknlp):
    project = narrviz.open(write(TEXT))
    project.import_booknlp(booknlp)
    found, analysis = dict(meanings(project)), project.analysis
    assert found["She"] == found["The miller"] != found["Orla Tarn"] == found["Orla"]
    assert "he" not in found
    speakers = [
        [analysis.entities[s].name for s in speech.speakers] for speech in analysis.speeches
    ]
    assert speakers == [[found["She"]], []]


def test_booknlp_output_for_another_text_is_refused(story, booknlp):
    with pytest.raises(NarrvizError, match="the file that BookNLP was run on"):
        story.import_booknlp(booknlp)
