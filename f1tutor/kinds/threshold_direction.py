"""What must, cannot or only may happen as the threshold moves, and which way serves a goal."""

from fractions import Fraction
from itertools import pairwise

from f1tutor import authoring as kit
from f1tutor.authoring import crossings, metrics, passages, scored, terms

Cells = kit.ladders.Cells
# Only for the draw, so that each answer is as common. The key comes from the formula.
ONE_WAY = ("tp", "fp", "fn", "tn", "flagged", "recall", "specificity", "fpr", "fnr")
ALIKE = (
    ONE_WAY,
    ONE_WAY,
    ("precision", "accuracy", "error_rate", "f1"),
    ("positives", "negatives", "prevalence"),
)
OPTIONS = {
    "up": "it may rise, and cannot fall",
    "down": "it may fall, and cannot rise",
    "either": "it may rise or fall",
    "fixed": "it cannot change",
}
EFFECTS = {"rises": "raises it", "falls": "lowers it", "same": "leaves it alone"}
TASKS = {
    1: "Count the cases that cross the threshold, and say what happens to each measure.",
    2: "Find the false negative rate before the move. Then say what such a move can do to each "
    "measure, and which way serves the later aim.",
    3: "Find the raise that proves the colleague wrong. Then say what holds for any scores.",
}
BEFORE = kit.Row("before", "before the move")
CROSSING = "Only the cases that score between the two thresholds change sides."
SCOPE = kit.Term("scope", "scope", "", "choice", f"{CROSSING} Try one positive, then one negative.")
TREND = kit.Term("trend", "trend", "", "choice", f"{CROSSING} See which class each of them is.")
CROSSED = kit.Term("crossed", "crossing", "Cases that cross the threshold", "count", CROSSING)
WAY = kit.Term(
    "way",
    "way",
    "Way to move the threshold for the team's aim",
    "choice",
    "Decide whether the aim needs more cases flagged or fewer.",
)
FALLS_AT = kit.Term(
    "falls_at",
    "choice",
    "Threshold whose precision is below that of the next lower one",
    "choice",
    "Find the precision at each threshold, and compare each with the one below it.",
)
FALL = terms.Share(
    "fall",
    "fall",
    "Amount by which precision falls at the one raise that lowers it",
    method="Find the two neighbouring thresholds, and take the lower precision from the higher.",
)


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    story, is_raised = kit.draw_story(dice), dice.percent_chance(50)
    asked = [dice.pick(["fp", "fn", "recall", "specificity"])]  # the aim comes first
    for _ in range(3):
        asked.append(dice.pick([name for name in dice.pick(ALIKE) if name not in asked]))
    if level == 2:
        cuts = dice.sample(range(20, 85, 5), 2)
        counts = kit.Givens(kit.draw_cells(dice, story).named())
    else:
        cases, cuts = draw_crossing(dice) if level == 1 else draw_dip(dice)
        counts = kit.Givens(scored.cases_givens(cases))
    ordered = enumerate(sorted(cuts, reverse=not is_raised), 1)
    thresholds = {f"threshold@{place}": Fraction(cut, 100) for place, cut in ordered}
    return kit.Givens(counts | thresholds, level, setting=story.name, asked=" ".join(asked))


def draw_crossing(dice: kit.Dice) -> tuple[list[scored.Case], list[int]]:
    """Two thresholds, between which are only positives, only negatives, or both."""
    classes, precision_rises = dice.pick([{0}, {1}, {0, 1}]), dice.percent_chance(50)
    for _ in kit.attempts():
        cases, first = scored.draw_cases(dice, 9), dice.between(2, 4)
        last = first + dice.between(1, 3)
        cuts = [cases[first].score - 1, cases[last].score - 1]
        high, low = (scored.tally(cases, cut) for cut in cuts)
        gap = Fraction(high.tp, high.flagged) - Fraction(low.tp, low.flagged)
        suits = gap != 0 and (len(classes) == 1 or (gap > 0) == precision_rises)
        between = {case.label for case in cases[first + 1 : last + 1]}
        if suits and between == classes and high.tp and scored.is_useful(cases):
            break
    return cases, cuts


def draw_dip(dice: kit.Dice) -> tuple[list[scored.Case], list[int]]:
    """Four thresholds. Of the three raises, one lowers precision and the others lift it."""
    dip = dice.between(0, 2)
    for _ in kit.attempts():
        cases = scored.draw_cases(dice, 12)
        cuts = [cases[place + dice.between(0, 1)].score - 1 for place in (2, 4, 6, 9)]
        ladder = [scored.tally(cases, cut) for cut in cuts]
        rises = [high.tp / high.flagged - low.tp / low.flagged for high, low in pairwise(ladder)]
        if [rise < 0 for rise in rises] != [place == dip for place in range(3)]:
            continue
        lost_recall = (ladder[dip + 1].tp - ladder[dip].tp) / (ladder[0].tp + ladder[0].fn)
        if kit.ladders.well_apart([0, -lost_recall, *rises]) and scored.is_useful(cases):
            break
    return scored.onto_shared_cuts(dice, cases, cuts)


def scope(name: str, cells: Cells, is_raised: bool, place: str) -> kit.Quantity:
    now, positive, negative = crossings.trials(name, cells, is_raised)
    key, turns = crossings.scope_of(now, positive, negative), "loses" if is_raised else "gains"
    first, second = (EFFECTS[crossings.moved(now, after)] for after in (positive, negative))
    reason = f"A positive that {turns} a flag {first}, and a negative that {turns} one {second}."
    wrong = {
        "threshold-backwards": crossings.scope_of(*crossings.trials(name, cells, not is_raised))
    }
    if key == "either":
        belief = "precision-follows-threshold" if name == "precision" else "one-class-crosses"
        wrong = {belief: crossings.scope_of(now, negative)}
    elif key == "fixed":
        reason = "It counts what the cases really are, whether they are flagged or not."
        predicted = crossings.trials("tn" if name == "negatives" else "tp", cells, is_raised)
        wrong = {"class-follows-flag": crossings.scope_of(*predicted)}
    move = "raising" if is_raised else "lowering"
    noun = "the count of " * (now.unit == "count") + passages.in_sentence(now.term)
    term = SCOPE._replace(noun=f"What {move} the threshold can do to {noun}, for any scores")
    return kit.reasoned(term, key, reason, OPTIONS, wrong, kit.Row(place))


def trend(name: str, old: metrics.Counts, new: metrics.Counts, is_raised: bool) -> kit.Quantity:
    before, after = crossings.MEASURES[name](old), crossings.MEASURES[name](new)
    options = ["rises", "falls", "same"]
    wrong = {"threshold-backwards": crossings.moved(after, before)}
    if name == "precision":
        options, wrong = options[:2], {"precision-follows-threshold": options[not is_raised]}
    elif before.value == after.value:
        wrong = {"may-taken-for-must": "falls" if is_raised else "rises"}
    if name != "precision":
        wrong[f"{name}-against-threshold"] = "rises" if is_raised else "falls"
    reason = f"It is {before.shown} {old.row.phrase} and {after.shown} {new.row.phrase}."
    term = TREND._replace(noun=f"{before.term.noun} on all the cases after the move")
    return kit.reasoned(term, crossings.moved(before, after), reason, options, wrong, kit.Row(name))


def way(goal: str, cells: Cells, story: kit.Story) -> tuple[str, kit.Quantity]:
    """The team's aim in words, and the move that serves it."""
    now, *tried = crossings.trials(goal, cells, is_raised=True)
    noun, on_raising = now.term.noun.lower(), crossings.scope_of(now, *tried)
    aim, wanted = f"a higher {noun}", "up"
    if error := {"fp": story.false_alarm, "fn": story.miss}.get(goal):
        aim, wanted = f"to make this outcome rarer: {error}", "down"
    key, other = ("raise", "lower") if on_raising == wanted else ("lower", "raise")
    reason = f"The aim concerns {noun}, which can only go {on_raising} as the threshold rises."
    return aim, kit.reasoned(WAY, key, reason, ["raise", "lower"], {"threshold-backwards": other})


def dip(tables: list[metrics.Counts]) -> list[kit.Quantity]:
    """Where precision falls as the threshold rises, and by how much."""
    low, high = next(
        pair
        for pair in pairwise(tables)
        if crossings.moved(*map(metrics.precision, pair)) == "falls"
    )
    fall = metrics.precision(low) - metrics.precision(high)
    lost = kit.counted(int(low.tp.number - high.tp.number), "true positive")
    alarms = int(low.fp.number - high.fp.number)
    spared = kit.counted(alarms, "false positive") if alarms else "no false positives"
    reason = (
        f"The raise from {low.row.name} to {high.row.name} removes {lost} and {spared}. Positives "
        "are commoner among the cases removed than among those kept, so precision falls."
    )
    options, grounds = [c.row.name for c in tables[1:]], [*map(metrics.precision, tables)]
    where = kit.reasoned(FALLS_AT, high.row.name, reason, options, {}, grounds=grounds)
    wrong = {"precision-recall-swapped": metrics.recall(low) - metrics.recall(high)}
    return [where, FALL(fall, mistakes=wrong)]


def build(givens: kit.Givens) -> kit.Problem:
    story, level, cases = kit.story_of(givens), givens.level, scored.given_cases(givens)
    cuts = [int(100 * x) for name, x in givens.items() if name.startswith("threshold@")]
    is_raised, (goal, *names) = cuts[1] > cuts[0], givens.words["asked"].split()
    tables = [scored.counts_at(cases, cut) for cut in (sorted(cuts) if level == 3 else cuts)]
    old, new = tables[0].row.name, tables[1].row.name
    told = f"The threshold is {'raised' if is_raised else 'lowered'} from {old} to {new}."
    data, shown = scored.cases_table(cases, story), ("recall", "fpr", "precision")
    table = passages.thresholds_table(tables, *shown)
    if level == 1:
        high, low = sorted(tables, key=lambda c: metrics.flagged(c).number)
        hits = kit.counted(int(low.tp.number - high.tp.number), "positive")
        alarms = kit.counted(int(low.fp.number - high.fp.number), "negative")
        why = (
            f"Between the two thresholds lie {hits} and {alarms}. A rate of one class moves only "
            "if a case of that class crosses."
        )
        asks = [CROSSED._replace(derivation=why)(metrics.flagged(low) - metrics.flagged(high))]
        asks += [trend(name, tables[0], tables[1], is_raised) for name in shown]
    elif level == 2:
        cells = Cells(*(int(cell.number) for cell in givens.counts().cells))
        aim, direction = way(goal, cells, story)
        asks = [scope(x, cells, is_raised, place) for x, place in zip(names, "abc", strict=True)]
        missed = metrics.fnr(givens.counts())
        missed = kit.restated(missed, missed.term, BEFORE)
        asks = [missed, *asks, direction]
        data = passages.cells_table(f"Threshold {old}", givens.counts())
        told += " The model and the cases stay the same."
        review = kit.Paragraph(f"At a later review, the team's aim is {aim}.")
        tried = [crossings.trials(name, cells, is_raised) for name in names]
        rows = [[each[0].term.noun, *(q.shown for q in each)] for each in tried]
        table = kit.Table(["", "Now", "One positive crosses", "One negative crosses"], rows)
    else:
        # Any table with no empty cell shows what a formula allows.
        asks = [*dip(tables), scope(names[0], Cells(5, 4, 3, 8), is_raised, "a")]
        told = (
            f"The thresholds on trial are {kit.listed(c.row.name for c in tables)}. A colleague "
            "says that raising the threshold always raises the precision."
        )
    mistakes = ["precision-follows-threshold", "may-taken-for-must", "one-class-crosses"]
    solution = [
        *passages.method(
            f"{CROSSING} A raise takes their flags away, so TP and FP can only fall, and FN and TN "
            "can only rise. Lowering does the opposite. The class totals never change, so recall "
            "follows TP, and the false positive rate follows FP. Precision has both TP and FP in "
            "it, so it depends on which cases cross."
        ),
        table,
        *kit.steps(*asks),
        *passages.common_mistake(asks, *mistakes, "threshold-backwards", "class-follows-flag"),
        *passages.recommendation(
            f"Lower the threshold to miss fewer {story.positives}, and raise it to flag fewer "
            f"{story.negatives}. Count again before you promise anything about precision, F1 or "
            "accuracy."
        ),
    ]
    statement: list[kit.Block] = [story.told(), data, kit.Paragraph(told)]
    twists = []
    if level == 2:
        statement = [story.told(), kit.Paragraph(told)]
        twists = [kit.Twist([missed], [data]), kit.Twist([direction], [review])]
    twists.append(kit.Twist(asks, [kit.Task(TASKS[level])]))
    return kit.Problem(KIND.title, givens, statement, asks, solution, twists)


KIND = kit.Kind(
    "threshold-direction",
    "Moving the threshold",
    "What must, cannot or only may happen as the threshold moves",
    draw,
    build,
)
