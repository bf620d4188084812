"""The quiz file: writing a commented one, and reading one back."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from f1tutor.currency import DOLLAR, checked_currency
from f1tutor.errors import InputError, Option
from f1tutor.kinds import DEFAULT_QUIZ
from f1tutor.marking.choices import as_number
from f1tutor.marking.credit import Credit
from f1tutor.marking.multiple_choice import LETTERS
from f1tutor.problems.kind import check_level
from f1tutor.problems.registry import KINDS, find_kind
from f1tutor.quiz.content.settings import CONTENT_SETTINGS, phrase, problem_in
from f1tutor.quiz.files import FilePath, check_version, make_folder_for
from f1tutor.quiz.own_kinds import OwnKinds
from f1tutor.quiz.papers import Quiz, Slot
from f1tutor.quiz.setting_values import (
    SettingsTable,
    file_in,
    not_allowed,
    number,
    one_of,
    table,
    text,
    texts,
)
from f1tutor.quiz.toml_text import read_toml
from f1tutor.quiz.written import LINES, WrittenProblem, markdown
from f1tutor.render.prose import from_plain
from f1tutor.saving import check_vacant, write_whole
from f1tutor.scope import Scope, within
from f1tutor.wording import one_line

VERSION = 2
MAX_PROBLEMS = 50
MAX_POINTS = 1000
TOP = SettingsTable(
    "the file",
    (
        *("version", "title", "instructions", "figures", "paper", "layout", "currency"),
        *("kinds_from", "choices", "credit", "problems"),
    ),
    "at the top of the file, above the first heading in square brackets",
)
CREDIT = SettingsTable("[credit]", Credit._fields, "under the heading [credit]")
DRAWN = SettingsTable(
    "[[problems]], unless text makes it a written question,",
    ("kind", "level", "count", "points", "parts", "choices", *CONTENT_SETTINGS),
    "under a [[problems]] heading with no text, as text makes a written question",
)
WRITTEN = SettingsTable(
    "a written question",
    ("text", "points", "answer", "lines"),
    "under the [[problems]] heading of a written question, which has text and no kind",
)
ALL_TABLES = (TOP, CREDIT, DRAWN, WRITTEN)
TITLE = "F1 and classification thresholds"
OWN_NUMBERS = "Each student has different numbers."  # left out where it is not true
INSTRUCTIONS = f"Answer every part. {OWN_NUMBERS}"

TEMPLATE = """\
# Settings for a quiz. Build it with
#   f1tutor quiz build {name} --roster roster.csv --format pdf,html --out my-quiz

version = {version}  # of this file's format

title = "{title}"

# Markdown for the top of each paper, with any maths between dollar signs.
instructions = '''
{instructions}
'''

# Figures in the worked solutions. They make the build much slower.
figures = false

# The size of PDF pages: "a4" or "letter".
paper = "a4"

# A PDF has a page for each problem. To fit a short quiz on one sheet, with an answer grid:
# layout = "compact"

# The sign or code on amounts of money, such as "£" or "CHF". It changes no number.
currency = "$"

# Python files with kinds of your own, such as ["ours.py"].
kinds_from = []

# Partial credit, as a share of a part's points from 0 to 1.
[credit]
carried = 0.5  # right method, but it uses the student's own wrong answer to an earlier part
imprecise = 0  # the right value, to only two or three decimal places

# One [[problems]] table for each kind, in the order of the paper.
#   level   1 (guided), 2 (exam style) or 3 (a twist)
#   count   how many problems of this kind each student gets
#   points  for each of those problems, shared equally among its parts
#
# To make a problem your own, add any of these. `f1tutor quiz preview {name}` shows the result.
#   story = "Our lab screens river samples for algae."
#   case = "sample"
#   positive = "toxic"
#   negative = "clean"
#   prevalence = [0.05, 0.15]            # or:
#   data = "scores.csv"                  # labels and scores, to draw each student's numbers from
#   parts = ["lowest_cost", "saving"]    # only these, as instructor/key.csv names them
#   choices = 4                          # multiple choice
#   kind = ["f-beta", "class-swap"]      # each student gets one of these
#   id = "example-f1-from-counts"        # in place of kind and level: the same for everyone
#   text = 'Why does $F_1$ ignore TN?'   # with only points: a written question, which you mark
{problems}
# The kinds:
{kinds}
"""
PROBLEM = '\n[[problems]]\nkind = "{}"\nlevel = 2\ncount = 1\npoints = 10\n'


def new(path: FilePath = "quiz.toml", *, force: bool = False) -> Path:
    """Write a commented quiz file to edit. An existing file is replaced only with `force`."""
    path = Path(path)
    text = TEMPLATE.format(
        name=one_line(path.name),
        version=VERSION,
        title=TITLE,
        instructions=INSTRUCTIONS,
        problems="".join(map(PROBLEM.format, DEFAULT_QUIZ)),
        kinds="\n".join(f"#   {kind.name:<23}{kind.summary}" for kind in KINDS.values()),
    )
    check_vacant(path, force)
    make_folder_for(path)
    write_whole(path, text.encode(errors="replace"))
    return path


def quiz_of_kinds(kinds: Iterable[str], level: int) -> Quiz:
    slots = [Slot(find_kind(kind).name, check_level(level), Fraction(10)) for kind in kinds]
    return Quiz(TITLE, INSTRUCTIONS, checked(slots))


def read_settings(path: Path) -> Quiz:
    stored = read_toml(path)
    check_version(path, stored.get("version", VERSION), VERSION)
    try:
        top = table(stored, TOP, ALL_TABLES)
        currency, own = currency_in(top), own_kinds_in(top, path.parent)
        with within(Scope(currency, own.entries if own else None)):
            return quiz_from(top, path.parent)._replace(currency=currency, own_kinds=own)
    except InputError as error:
        raise InputError(f"{path}: ", error) from None


def own_kinds_in(top: Mapping[str, Any], folder: Path) -> OwnKinds | None:
    names = texts("kinds_from", top.get("kinds_from", []), 1000)
    return OwnKinds([file_in(folder, "kinds_from", name) for name in names]) if names else None


def currency_in(top: Mapping[str, Any]) -> str:
    try:
        return checked_currency(top.get("currency", DOLLAR))
    except InputError as error:
        raise InputError(str(error)) from None  # here it is a setting, and no command's option


def quiz_from(top: Mapping[str, Any], folder: Path) -> Quiz:
    shares = table(top.get("credit", {}), CREDIT, ALL_TABLES)
    credit = Credit(**{name: number(name, share, 0, 1) for name, share in shares.items()})
    if not isinstance(figures := top.get("figures", False), bool):
        raise not_allowed("figures", figures, "true or false, with no quotation marks")
    paper = one_of("paper", top, ["a4", "letter"])
    layout = one_of("layout", top, ["roomy", "compact"])
    choices = choices_in(top, 0)
    if not isinstance(entries := top.get("problems", []), list):
        raise InputError("Head each problem [[problems]], with double brackets.")
    slots: list[Slot] = []
    for place, entry in enumerate(entries[: MAX_PROBLEMS + 1], 1):
        try:
            slots += slots_from(entry, choices, folder)
        except InputError as error:
            raise InputError(f"[[problems]] number {place}: ", error) from None
    instructions = text("instructions", top.get("instructions", INSTRUCTIONS), 5000)
    is_plain = as_number(str(top.get("version"))) == 1
    instructions = from_plain(instructions) if is_plain else markdown("instructions", instructions)
    if any(x.content.fixed_id for x in slots) or all(x.is_written for x in slots):
        instructions = for_the_same_numbers(instructions)
    title = checked_title(top.get("title", TITLE))
    return Quiz(title, instructions, checked(slots), credit, figures, paper, layout)


def for_the_same_numbers(instructions: str) -> str:
    return instructions.replace(OWN_NUMBERS, "").strip()


def slots_from(entry: object, choices: int, folder: Path) -> list[Slot]:
    if isinstance(entry, dict) and "text" in map(str.casefold, entry):
        return [written_slot(table(entry, WRITTEN, ALL_TABLES))]
    settings = table(entry, DRAWN, ALL_TABLES)
    kind, level, content = problem_in(settings, folder)
    count = number("count", settings.get("count", 1), 1, MAX_PROBLEMS, places=0)
    points = points_in(settings)
    parts = texts("parts", settings.get("parts", []), 100)
    slot = Slot(kind, level, points, parts, choices_in(settings, choices), content=content)
    return [slot] * int(count)


def written_slot(settings: Mapping[str, Any]) -> Slot:
    asked, answer = (markdown(x, text(x, settings.get(x, ""), 5000)) for x in ("text", "answer"))
    if not asked:
        raise not_allowed("text", asked, "the words of the question")
    points = points_in(settings)
    lines = int(number("lines", settings.get("lines", LINES), 1, 25, places=0))
    return Slot(WrittenProblem.kind, points=points, text=asked, answer=answer, lines=lines)


def points_in(settings: Mapping[str, Any]) -> Fraction:
    return number("points", settings.get("points", 10), Decimal("0.01"), MAX_POINTS)


def choices_in(settings: Mapping[str, Any], otherwise: int) -> int:
    choices = int(number("choices", settings.get("choices", otherwise), 0, len(LETTERS), places=0))
    if choices == 1:
        raise not_allowed("choices", 1, f"2 to {len(LETTERS)}, or 0 for answers that are written")
    return choices


def checked(slots: list[Slot]) -> tuple[Slot, ...]:
    if not 1 <= len(slots) <= MAX_PROBLEMS:
        raise InputError(
            f"A quiz takes from 1 to {MAX_PROBLEMS} problems, and this has {len(slots) or 'none'}. "
            "Name each kind in a [[problems]] table, or with ",
            Option("kinds"),
            ".",
        )
    return tuple(slots)


def checked_title(value: object) -> str:
    return phrase("title", value, 200)
