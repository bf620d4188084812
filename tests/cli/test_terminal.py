"""What the commands print where a person reads it."""

import json
import sys
from types import SimpleNamespace

import pytest

from f1tutor import KINDS
from f1tutor.cli.output import prompted, say
from f1tutor.cli.progress import what_next

WIDTH = 50


@pytest.fixture
def terminal(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", str(WIDTH))
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda _: True)
    monkeypatch.setattr("click.style", lambda text, **_: text)


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("exam --kinds cost-comparison --choices 4", "A\nhint\nlist\nhand in\nyes\n"),
        ("exam --kinds metric-choice", "list\nquit\n"),
        ("practice cost-comparison-3-1", "0.1\nhint\nsolution\n"),
        ("progress", ""),
        ("kinds", ""),
        ("check cost-comparison a=1", ""),
    ],
)
def test_no_line_overruns(run, terminal, command, typed):
    result = run(*command.split(), typed=typed)
    lines = (result.stdout + result.stderr).splitlines()
    assert lines and [x for x in lines if len(x) > WIDTH and " " in x.strip()] == []


def test_a_prompt_keeps_each_letter_with_its_option(terminal, capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: prompt)
    assert prompted("Total cost of a rule (A: $1,750 / B: $1,496): ") == "  B: $1,496): "
    assert capsys.readouterr().out == "Total cost of a rule (A: $1,750 /\n"


def test_json_and_a_command_to_paste_stay_whole(run, terminal, capsys):
    assert json.loads(run("show", "f-beta-3-5", "--json").stdout)
    command = f"  f1tutor show {'a-kind ' * 10}--solution"
    say(command)
    assert capsys.readouterr().out == f"{command}\n"


@pytest.mark.parametrize("kind", KINDS)
def test_the_next_title_ends_in_one_mark(kind):
    step = SimpleNamespace(kind=kind, reason="")
    lead = what_next(SimpleNamespace(next=step, scope="", unmended=0, sitting=""))[0].lead
    assert lead[-1] in ".?" and lead[-2] not in ".?"
