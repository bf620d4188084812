"""The stories that problems are set in, each with a prevalence and costs that suit it."""

from typing import NamedTuple

from f1tutor.kinds.kind import Dice
from f1tutor.render.blocks import Paragraph


class Setting(NamedTuple):
    name: str
    opening: str
    case: str
    cases: str
    positives: str  # a plural noun phrase
    negatives: str
    positive: str  # a class label for tables
    negative: str
    false_alarm: str  # completes "Each false positive (...)"
    miss: str
    group: str  # a sub-population, as in "region A"
    prevalence: tuple[int, int]  # percent
    cost_fp: tuple[int, int, int]  # dollars: lowest, highest, step
    cost_fn: tuple[int, int, int]

    def story(self, rule: bool = True) -> Paragraph:
        """The opening of a statement, with the positive class and the decision rule."""
        text = f"{self.opening} The positive class is {self.positives}."
        flagging = f" Any {self.case} whose score is at least the threshold is flagged."
        return Paragraph(text + flagging * rule)


# Ids depend on the order and the numbers here. The words may change.
_SETTINGS = (
    Setting(
        "claims",
        "An insurer's model scores motor claims, and those it flags go to a fraud investigator.",
        *("claim", "claims", "fraudulent claims", "honest claims", "fraudulent", "honest"),
        *("an honest claim investigated", "a fraudulent claim paid", "region"),
        *((5, 20), (200, 600, 50), (600, 3000, 100)),
    ),
    Setting(
        "payments",
        "A bank's model scores online card payments, and those it flags are held for a check.",
        *("payment", "payments", "fraudulent payments", "genuine payments", "fraud", "genuine"),
        *("a genuine payment held up", "a fraudulent payment let through", "market"),
        *((2, 10), (10, 40, 5), (60, 300, 10)),
    ),
    Setting(
        "lapses",
        "A life insurer's model scores policies due for renewal, and the holders of those it "
        "flags get a retention offer.",
        *("policy", "policies", "lapsing policies", "renewing policies", "lapses", "renews"),
        *("an offer made needlessly", "a policy lost without an offer", "portfolio"),
        *((10, 30), (30, 90, 5), (100, 400, 10)),
    ),
    Setting(
        "screening",
        "A clinic's model scores retinal scans, and those it flags are referred to a specialist.",
        *("scan", "scans", "scans with disease", "healthy scans", "diseased", "healthy"),
        *("a needless referral", "disease treated late", "clinic"),
        *((5, 20), (100, 300, 20), (800, 2400, 100)),
    ),
    Setting(
        "readmission",
        "A hospital's model scores patients at discharge, and those it flags get a home visit.",
        *("patient", "patients", "patients who relapse", "patients who stay well"),
        *("relapses", "stays well"),
        *("a home visit that was not needed", "an unplanned readmission", "ward"),
        *((10, 25), (200, 500, 25), (1000, 3000, 100)),
    ),
    Setting(
        "spam",
        "A company's filter scores incoming email, and the messages it flags go to quarantine.",
        *("message", "messages", "spam messages", "wanted messages", "spam", "wanted"),
        *("a wanted message lost", "spam delivered", "office"),
        *((20, 40), (4, 15, 1), (1, 4, 1)),
    ),
    Setting(
        "defects",
        "A factory's model scores circuit boards from photographs, and those it flags are taken "
        "off the line.",
        *("board", "boards", "faulty boards", "sound boards", "faulty", "sound"),
        *("a sound board scrapped", "a faulty board shipped", "plant"),
        *((4, 15), (20, 80, 5), (40, 300, 10)),
    ),
    Setting(
        "search",
        "A law firm's search tool scores documents, and those it flags are read by a lawyer.",
        *("document", "documents", "relevant documents", "irrelevant documents"),
        *("relevant", "irrelevant"),
        *("an irrelevant document read", "a relevant document searched for by hand", "archive"),
        *((10, 30), (10, 40, 2), (10, 60, 5)),
    ),
    Setting(
        "loans",
        "A lender's model scores loan applications, and those it flags are declined.",
        *("application", "applications", "bad risks", "good risks", "bad risk", "good risk"),
        *("a good customer turned away", "a loan that defaults", "branch"),
        *((8, 25), (500, 1500, 100), (800, 4000, 100)),
    ),
    Setting(
        "listings",
        "An online market's model scores new listings, and those it flags are taken down.",
        *("listing", "listings", "counterfeit listings", "genuine listings"),
        *("counterfeit", "genuine"),
        *("an honest seller compensated", "a buyer refunded", "category"),
        *((5, 25), (30, 120, 10), (20, 90, 5)),
    ),
)

SETTINGS = {setting.name: setting for setting in _SETTINGS}
SIZES = (400, 500, 600, 800, 1000, 1200, 1500, 2000, 2500, 3000, 4000, 5000)


def draw_setting(dice: Dice) -> Setting:
    return dice.pick(_SETTINGS)


def draw_totals(dice: Dice, setting: Setting) -> tuple[int, int]:
    """Actual positives and negatives in a set of round size, with 50 to 400 positives."""
    percent = dice.between(*setting.prevalence)
    cases = dice.pick([size for size in SIZES if 5_000 <= size * percent <= 40_000])
    positives = cases * percent // 100
    return positives, cases - positives
