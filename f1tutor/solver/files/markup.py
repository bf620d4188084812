"""A table as a course page or an exam's source has it: in Markdown or LaTeX."""

import re

_TABULAR = re.compile(r"\\begin\{tabular\}\s*\{(?:[^{}]|\{[^{}]*\})*\}(.*?)\\end\{tabular\}", re.S)
_NO_TEXT = re.compile(
    r"\\(hline|toprule|midrule|bottomrule|addlinespace|bf|it|bfseries)\b"
    r"|\\(cline|cmidrule|cite\w*|cellcolor|rowcolor)(\(\w*\))?\{[^{}]*\}"
)
_STYLE = r"\\(?:text(?:bf|it|tt|sc)?|math[a-z]+|emph|underline|uline|bm)"
# Braces after a style, or after nothing, and not those of another command or a subscript.
_STYLED = re.compile(rf"(?:{_STYLE}|(?<![\w}}^_]))\{{([^{{}}]*)\}}")
NESTING = 3  # styles, as in an underlined bold figure
_MARKED = re.compile(r"(\*\*|`|(?<!\\)\$)(\S(?:[^|]{0,200}?\S)??)\1(?!\d)")


def without_markup(text: str) -> str:
    """Rows between bars, with no emphasis or maths signs round a cell. Other text is unchanged."""
    lines = _TABULAR.sub(_between_bars, text).split("\n")
    return "\n".join(_plain(line) if line.lstrip().startswith("|") else line for line in lines)


def _between_bars(tabular: re.Match[str]) -> str:
    body = _NO_TEXT.sub("", tabular[1].replace("~", " "))
    for _ in range(NESTING):
        body = _STYLED.sub(r"\1", body)
    rows = body.split("\\\\")
    cells = (re.sub(r"(?<!\\)&", "|", " ".join(row.split())) for row in rows if row.strip())
    return "".join(f"\n| {row} |" for row in cells) + "\n"


def _plain(row: str) -> str:
    return re.sub(r"\\([%&$_#])", r"\1", _MARKED.sub(r"\2", row)).replace("\t", " ")
