import json
import subprocess
import sys

import pytest

import narrviz
from narrviz.cli import main


def run(*arguments):
    return main([str(argument) for argument in arguments])


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stdout.split())


def test_the_command_and_python_give_the_same_result(story_path, tmp_path):
    assert (
        run("analyze", story_path, "-o", tmp_path, "--scenes", 7, "--scene-method", "activity") == 0
    )
    written = json.loads((tmp_path / story_path.stem / "analysis.json").read_bytes())
    assert written == narrviz.open(story_path, scenes=7, scene_method="activity").analysis.to_dict()


def test_each_bad_file_is_one_line_and_the_rest_are_done(screenplay_path, write, tmp_path, capsys):
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(200))
    bad = [
        tmp_path / "missing.txt",
        write("", "empty.txt"),
        tmp_path / "picture.txt",
        write("x", "a.narrviz"),
    ]
    assert run("analyze", *bad, screenplay_path, "-o", tmp_path / "out", "--jobs", 1) == 1
    errors = capsys.readouterr().err.splitlines()
    assert sorted(line.split(": ")[1] for line in errors) == sorted(map(str, bad))
    assert not any("Unexpected" in line for line in errors)
    assert (tmp_path / "out" / screenplay_path.stem / "scenes.csv").is_file()


def test_analysing_loads_no_qt(screenplay_path, tmp_path):
    arguments = ["analyze", str(screenplay_path), "-o", str(tmp_path)]
    loaded = modules_after(f"from narrviz.cli import main\nassert main({arguments!r}) == 0")
    assert "onnxruntime" in loaded
    assert not loaded & {"PySide6", "torch", "spacy", "sklearn"}


def test_analysing_leaves_no_telemetry_identifier(story_path, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, "-m", "narrviz", "analyze", story_path, "-o", tmp_path / "out"]
    subprocess.run(command, check=True)
    assert not list(home.iterdir())


def test_importing_loads_neither_qt_nor_the_model():
    assert not modules_after("from narrviz import *") & {"PySide6", "onnxruntime", "spacy"}


def test_export_needs_no_display(screenplay_path, tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, "-m", "narrviz", "export", screenplay_path, "-o", tmp_path / "x.png"]
    subprocess.run([*command, "--view", "flow", "--size", "900x400"], check=True)
    header = (tmp_path / "x.png").read_bytes()[:24]
    assert (int.from_bytes(header[16:20]), int.from_bytes(header[20:])) == (900, 400)


def test_compare_and_evaluate_print_their_findings(screenplay, screenplay_path, tmp_path, capsys):
    assert run("compare", screenplay_path, screenplay_path) == 0
    assert capsys.readouterr().out == "No scene has changed.\n"
    screenplay.export(tmp_path / "labels.json")
    assert run("evaluate", screenplay_path, tmp_path / "labels.json", "--json") == 0
    assert json.loads(capsys.readouterr().out)["ari"] == 1


def test_a_failed_export_names_the_file(story_path, tmp_path, capsys):
    assert run("export", story_path, "-o", tmp_path / "nowhere" / "x.csv") == 1
    assert (
        capsys.readouterr().err
        == f"narrviz: {tmp_path / 'nowhere' / 'x.csv'}: No such file or directory.\n"
    )


@pytest.mark.parametrize("option", [["--scenes", "many"], ["--scenes=-2"], ["--jobs", "0"]])
def test_a_wrong_option_is_refused(story_path, tmp_path, option):
    with pytest.raises(SystemExit) as stop:
        run("analyze", story_path, "-o", tmp_path, *option)
    assert stop.value.code == 2


@pytest.mark.skipif(sys.platform != "linux", reason="Linux alone can lack these")
def test_a_missing_system_library_is_named_with_its_package(monkeypatch, capsys):
    from narrviz.gui import libraries

    monkeypatch.setitem(libraries.FOR_DRAWING, "libnothing.so.1", "libnothing1")
    assert main([]) == 1
    assert "apt install libnothing1" in capsys.readouterr().err


def test_no_text_leaves_the_works_words_out(write, tmp_path):
    work = write('Orla sat. "The zeppelin leaves at six," she said.')

    def quotes(command, name, *flags):
        out = tmp_path / name
        assert run(command, work, "-o", out, *flags) == 0
        written = [out] if out.is_file() else out.rglob("*.*")
        return any(b"leaves at six" in path.read_bytes() for path in written)

    assert quotes("export", "out.json") and not quotes("export", "out.json", "--no-text")
    assert quotes("analyze", "whole")
    manifest = tmp_path / "whole" / "manifest.json"
    assert not quotes("analyze", "again", "--manifest", manifest, "--no-text")
    assert not quotes("analyze", "whole", "--no-text")  # over what the first run left
