"""Text keeps to its width, and a table that has to be cut up loses nothing."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from f1tutor import KINDS, generate
from f1tutor.render.blocks import Heading, Plot, Prose, Table
from f1tutor.render.html import as_html
from f1tutor.render.text import as_text

CELLS = st.lists(st.text("ab1,$", min_size=1, max_size=12), max_size=9).map(" ".join)
TABLES = st.integers(1, 12).flatmap(
    lambda n: st.lists(st.lists(CELLS, min_size=n, max_size=n), min_size=1, max_size=4)
)


def check(block, width):
    text = as_text([block], width)
    assert [line for line in text.splitlines() if len(line) > width and " " in line.strip()] == []
    if isinstance(block, Table):
        words = " ".join(cell for row in (block.header, *block.rows) for cell in row).split()
        assert Counter(words) <= Counter(text.split())


@pytest.mark.parametrize("kind", KINDS)
def test_no_kind_overruns_or_loses_a_word_of_a_table(kind):
    for level in (1, 2, 3):
        for seed in range(6):
            problem = generate(kind, seed, level)
            hints = [hint for part in problem.parts for hint in problem.hints_for(part)]
            for block in (*problem.blocks, *hints, *problem.solution.blocks):
                for width in (72, 80) if isinstance(block, Plot) else (40, 60, 80):
                    check(block, width)


@given(TABLES, st.integers(40, 100))
def test_any_table_fits(rows, width):
    check(Table(rows[0], rows[1:]), width)


def test_a_wide_table_goes_on_below_with_its_rows_named_again():
    table = Table(["", "First", "Second"], [["For A", "1 + 1 = 2", "2 + 2 + 2 + 2 = 8"]])
    assert as_text([table], 24).splitlines() == [
        "              First",
        "  -----   ---------",
        "  For A   1 + 1 = 2",
        "",
        "                 Second",
        "  -----   -------------",
        "  For A   2 + 2 + 2 + 2",
        "                    = 8",
    ]


def test_headings_and_indented_prose_fit():
    words = Prose("p", "", (Prose("text", "a b " * 40, ()),))
    items = Prose("ol", "9", (Prose("li", "", (words,)),) * 2)
    for block in (Heading("A long title " * 5), Prose("blockquote", "", (items,))):
        check(block, 40)


def test_on_a_page_only_a_long_low_table_is_cut_into_lengths():
    header = ["Rank", *map(str, range(1, 16))]
    low = as_html([Table(header, [["Relevant?", *"Y" * 15]])])
    assert [piece.count("<td>Y") for piece in low.split("Relevant?")] == [0, 8, 7]
    assert as_html([Table(header, [header] * 15)]).count("<table>") == 1
