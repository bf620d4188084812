"""Named figures in a line of text, such as `TP: 25` or `(b) Recall = 25/30 = 0.83`."""

import re

from f1tutor.algebra.numerals import lone_reading

LONGEST_WORKING = 300
NAME = re.compile(r"""[\s,;|{*•"'>.-]*([^\W\d_][^:=≈,;|"'*]{0,60})["'*]*\s*[:=≈]""")
_NUMBER = r"[-+]?[$€£]?[.,]?\d+(?:[.,]\d+)*(?:e[-+]?\d+)?(?: ?%)?(?: ?± ?[\d.]+%?)?"
_FIGURE = re.compile(rf"{NAME.pattern}[\s*]*({_NUMBER})(?![\w/])")
_NOTHING = re.compile(r"[\s,;|.*{}]*")
_STEP = r"(?:(?!, )[^=≈;])*[=≈]\s*"  # with no separator, so not the next figure
_REMARK = (
    r"(?: ?\(| or )(?P<percent>[\d.,]+) ?%\)?"
    r"| ?\((?:to )?\d ?[ds]\.? ?[pf]\.?\)"  # how it was rounded
    r"| ?[(\[][\d.%]+ ?[-–,] ?[\d.%]+[)\]]"  # an interval
)
_WORKING = re.compile(rf"(?P<steps>(?:{_STEP})*)(?P<value>{_NUMBER}|\d+ ?/ ?\d+)(?:{_REMARK})?\.?")
_NUMBERING = re.compile(
    r"^\s*(\(?(\d{1,2}|[a-z]|[ivx]{2,4})\)|(\d{1,2}|[a-z])\.|(Q\d+|Given|Answers?|Results?):)\s+"
)
# Words round a name that say nothing of whose figure it is.
_OURS = r"(?:the|this|our|my) (?:model|classifier|test)"
_FILLER = re.compile(
    rf"^(?:(?:it|we|i|{_OURS}) (?:has|have|had|gets?|got|gives) |there (?:is|are|were) "
    rf"|(?:so|and|then|hence|thus|therefore|the|my|our) )+| (?:of|for) {_OURS}$",
    re.IGNORECASE,
)
_COUNT_IN_WORDS = re.compile(
    r"(?<![\w.,'’])(\d+(?:[, '’]\d{3}){0,9}) ([tf])(?:rue|alse) ([pn])(?:ositive|egative)s?\b",
    re.IGNORECASE,
)
_IS = re.compile(r"(?<=[\w)]) (?:is|was|equals) (?=[$€£]?\.?\d)")
# Signs of a sum, which could pass for the start of another figure's name.
_SIGNS = {
    re.compile(r"(?<=[\w)]) (?:[xX]|times) (?=[\w(.])"): " × ",
    re.compile(r"(?<=[\w)]) (?:out of|over|divided by) (?=[\w(])"): " / ",
    re.compile(r"^( ?(?:1|100 ?%)) ?[-–] ?(?=[A-Za-z(])"): r"\1 − ",
}
_LATEX = {
    r"\\[dt]?frac": "/",
    r"\\approx": "≈",
    r"\$|\\text|\\(?=%)|[{}]|_(?=\d)": "",
}


def figures_in(line: str) -> list[tuple[str, str]]:
    """Its names and numbers, if it holds nothing else but the working for one."""
    line = unnumbered(line.replace("**", ""))
    if re.search(r"\$[A-Za-z\\]", line):
        for sign, plain in _LATEX.items():
            line = re.sub(sign, plain, line)
    line = _COUNT_IN_WORDS.sub(_as_figure, _IS.sub(" = ", line))
    label, equals, rest = line.partition("=")
    for pattern, sign in _SIGNS.items():
        rest = pattern.sub(sign, rest)
    line = label + equals + rest
    figures, end = [], 0
    while found := _FIGURE.match(line, end):
        figures.append((_FILLER.sub("", found[1].strip()), found[2]))
        end = found.end()
    if _NOTHING.fullmatch(line, end):
        return figures
    name = NAME.match(line)
    value = name and last_step(line[name.end() :].strip())
    return [(_FILLER.sub("", name[1].strip()), value)] if name and value else []


def _as_figure(count: re.Match[str]) -> str:
    digits, truth, sign = count.groups()
    return f"{truth}{sign} = ".upper() + re.sub(r"\D", "", digits)


def last_step(working: str) -> str:
    """The 0.67 of `TP/(TP + FP) = 40/60 = 0.67 (67%)`. Any other remark may change its meaning."""
    found = len(working) < LONGEST_WORKING and _WORKING.fullmatch(working)
    if not found or (found["percent"] and not is_in_percent(found["value"], found["percent"])):
        return ""
    # A step is a number or a sum. In `TP = 4 FP = 2`, what stands between is neither.
    steps = re.split("[=≈]", found["steps"])[:-1]
    is_working = all(re.search("[/×*÷+−]", x) or not re.search("[A-Za-z]{2}", x) for x in steps)
    return found["value"] if is_working else ""


def size_of(number: str) -> float:
    """As it is written, whatever its sign for percent; or 0, if it is no number."""
    return float((lone_reading(number, grouping=False) or "0").rstrip("%"))


def is_in_percent(ratio: str, percent: str) -> bool:
    return abs(100 * size_of(ratio) - size_of(percent)) <= 0.5


def unnumbered(line: str) -> str:
    """Without the `(a)` or `1.` of an answer in a list."""
    return _NUMBERING.sub("", line)


def numbering_of(line: str) -> str:
    found = _NUMBERING.match(line)
    return found[1].strip("().:") if found else ""
