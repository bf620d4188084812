"""What to call each of several printouts in one text."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from f1tutor.wording import one_line

LONGEST = 60  # characters


def headings_of(lines: list[str], starts: Sequence[int], used: Collection[int]) -> dict[str, int]:
    """Each one's name, and the place of the line that gives it. Failing that, its line number."""
    texts = [one_line(line).strip("=-*#_~:>[] ") for line in lines]
    times = Counter(texts)
    places = []
    for start in starts:
        for place in range(start, -1, -1):
            text = texts[place]
            if place < start and place in used:
                break
            is_title = re.search(r"[^\W\d]", text) and not re.search(r"\d[.,]\d|@", text)
            if is_title and place not in used and times[text] == 1 and len(text) <= LONGEST:
                places.append(place)
                break
    if len(set(places)) < len(starts):
        return {f"line {start + 1}": -1 for start in starts}
    return dict(zip(own_words([texts[x].split() for x in places]), places, strict=True))


def own_words(titles: list[list[str]]) -> list[str]:
    """Without those that all begin or end with, such as "Model:" and "Classification Report"."""
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while len({title[end] for title in titles}) == 1 and all(
            any(map(str.isalpha, "".join(title[rest]))) for title in titles
        ):
            titles = [title[rest] for title in titles]
    return [" ".join(title) for title in titles]
