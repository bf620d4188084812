"""Gain and lift by decile, from a table or a gains chart, and how deep to go for a target."""

from fractions import Fraction
from itertools import accumulate, pairwise

from f1tutor import authoring as kit
from f1tutor.authoring import SQUARES, capitalised, passages, ranks, terms

DECILES = range(1, 11)
RIVAL = kit.Row("rival", "for the rival model")
MIXED = "precision-over-share"
CLIMB = "Read how far the curve climbs over those cases."
CAUGHT = kit.Term("caught", "caught", "Actual positives", "count", "Add up those deciles.")
NEEDED = kit.Term(
    "deciles", "deciles", "First decile whose cumulative gain meets the target", "count"
)
DEPTH = kit.Term(
    "depth",
    "cases to flag",
    "Number of cases in the fewest top deciles that reach the target",
    "count",
    "Go down the deciles until the cumulative gain is at least the target. Count all their cases.",
)
SAME_DEPTH = "Find each model's lift for the same share of the cases."
BETTER = kit.Term(
    "better", "model", "Model with the higher lift at the rival's depth", "choice", SAME_DEPTH
)


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    is_chart = level > 1 and dice.shared("chart").percent_chance(50)
    top, single = dice.shared("top").between(2, 4), dice.shared("single").between(2, 5)
    needed, rivals_edge = dice.between(2, 6), dice.pick([-1, 1])
    for _ in kit.attempts():
        story = kit.draw_story(dice)
        positives, negatives = kit.draw_totals(dice, story)
        cases, total = positives + negatives, SQUARES if is_chart else positives
        if positives % total:
            continue
        hits = kit.curves.draw_hits(dice, total)
        caught = [n * positives // total for n in accumulate(hits)]
        short, enough = (100 * caught[n] // positives for n in (needed - 2, needed - 1))
        targets = [n for n in range(30, 100, 5) if short < n <= enough and n != 10 * needed]
        taken = cases * top // 10
        rival = 100 * caught[top - 1] // taken + rivals_edge * dice.between(2, 7)  # percent
        rival_hits = Fraction(rival * taken, 100)
        is_possible = rival_hits.denominator == 1 and positives * top / 10 < rival_hits < positives
        is_telling = hits[0] > hits[single - 1] > 0 and 10 * hits[single - 1] != total
        fits = caught[0] < cases * 9 // 100 and taken != positives  # or gain would be precision
        if is_telling and fits and (level < 3 or (targets and is_possible)):
            break
    name, column = ("up", list(accumulate(hits))) if is_chart else ("hits", hits)
    numbers: dict[str, int | Fraction] = {"cases": cases, "positives": positives}
    numbers |= {f"{name}@{decile}": n for decile, n in enumerate(column, 1)}
    if level == 3:
        numbers["target"] = Fraction(dice.pick(targets), 100)
        numbers["precision@rival"] = Fraction(rival, 100)
    return kit.Givens(numbers, level, setting=story.name, top=str(top), single=str(single))


def in_deciles(givens: kit.Givens) -> list[kit.Block]:
    story, (cases, positives) = kit.story_of(givens), map(givens.of, (terms.CASES, terms.POSITIVES))
    text = (
        f"A test set of {cases.shown} {story.cases} has {positives.shown} {story.positives}. It is "
        "sorted by score and cut into ten equal deciles, with the highest scores in decile 1."
    )
    return [kit.Paragraph(story.introduced), kit.Paragraph(text)]


def shown_data(givens: kit.Givens, story: kit.Story) -> tuple[kit.Block, list[int]]:
    """The table or the chart, and the positives that it puts in each decile."""
    if "hits@1" in givens:
        hits = [int(givens[f"hits@{n}"]) for n in DECILES]
        rows = [[str(decile), str(n)] for decile, n in enumerate(hits, 1)]
        return kit.Table(["Decile", capitalised(story.positives)], rows), hits
    ups = [0, *(int(givens[f"up@{n}"]) for n in DECILES)]
    dots = [kit.Dot("", n * SQUARES // 10, up) for n, up in enumerate(ups)]
    caption = "The cumulative gains chart. Each point lies where two grid lines cross."
    axes = f"% of all {story.cases}, highest scores first", f"% of all {story.positives}"
    hits = [(b - a) * int(givens["positives"]) // SQUARES for a, b in pairwise(ups)]
    return kit.Plot(caption, *axes, [kit.Curve("The curve", dots)], top=100), hits


def measures(
    givens: kit.Givens, hits: list[int], last: int, alone: bool = False
) -> list[kit.Quantity]:
    """The positives, gain and lift down to that decile, or in it alone."""
    row, found = kit.Row(f"top{10 * last}", f"in the top {10 * last}%"), hits[:last]
    mistake, miscount = "not-cumulative", kit.Counted(hits[last - 1])
    if alone:
        row, found = kit.Row(f"decile{last}", f"in decile {last} alone"), [hits[last - 1]]
        mistake, miscount = "cumulative-for-decile", kit.Counted(sum(hits[:last]))
    positives, cases = givens.of(terms.POSITIVES), givens.of(terms.CASES)
    if "hits@1" in givens:
        caught = CAUGHT(kit.total(map(kit.Counted, found)), row, mistakes={mistake: miscount})
        gain = ranks.gain(caught, positives)
    else:
        climb = kit.curves.read_off(sum(found) * SQUARES // int(positives.number), "up", row)
        gain = terms.GAIN.found_by(CLIMB)(climb, row, mistakes={mistake: miscount / positives})
        how = f"{CLIMB} That is their share of all the positives."
        caught = CAUGHT.found_by(how)(gain * positives, row)
    share = kit.Constant(Fraction(len(found), 10))
    hit_rate = caught / (share * cases)
    wrong = {"hit-rate-for-lift": hit_rate}
    if alone:
        wrong[mistake] = miscount / (Fraction(last, 10) * positives)
    lift = ranks.lift(gain, share).mistaken(wrong)
    return [caught, gain.mistaken({"hit-rate-for-gain": hit_rate}), lift]


def against_rival(givens: kit.Givens, lift: kit.Quantity, top: int) -> list[kit.Quantity]:
    """The prevalence, the rival's lift, and which model is the better."""
    precision = givens.of(terms.PRECISION, RIVAL)
    prevalence = terms.PREVALENCE(givens.of(terms.POSITIVES) / givens.of(terms.CASES))
    wrong = {MIXED: precision / Fraction(top, 10)}
    rival = ranks.lift(precision, prevalence).mistaken(wrong)
    key, misled = ("rival" if x.number > lift.number else "ours" for x in (rival, wrong[MIXED]))
    reason = f"In the top {10 * top}%, our lift is {lift.shown} and the rival's is {rival.shown}."
    better = kit.reasoned(
        BETTER, key, reason, ["ours", "rival"], {MIXED: misled}, grounds=[lift, rival]
    )
    return [prevalence, rival, better]


def build(givens: kit.Givens) -> kit.Problem:
    story, level, top = kit.story_of(givens), givens.level, int(givens.words["top"])
    cases, positives = givens.of(terms.CASES), givens.of(terms.POSITIVES)
    data, hits = shown_data(givens, story)
    is_table, ladder = "hits@1" in givens, [measures(givens, hits, last) for last in DECILES]
    caught, gain, lift = asks = ladder[top - 1]
    cumulative = kit.Paragraph("Gain and lift for a top share are cumulative.")
    statement = [*in_deciles(givens), data, cumulative]
    height = kit.Paragraph(f"At {10 * top}% across, the curve's height is the gain: {gain.shown}.")
    working = kit.steps(*asks) if is_table else [height, *kit.steps(caught, lift)]
    task, deepest = f"Judge the top {10 * top}% of the {story.cases}.", top
    advice = (
        f"Flagging the top {10 * top}% catches {caught.shown} of the {positives.shown} "
        f"{story.positives}, which is {kit.decimal(lift.number, 1)} times what a random pick of "
        "that size would catch on average."
    )
    twists = []
    if level == 2:
        single = int(givens.words["single"])
        own_caught, own_gain, own_lift = measures(givens, hits, single, alone=True)
        asks, deepest = [gain if is_table else caught, lift, own_lift], max(top, single)
        task += f" Then judge decile {single} alone."
        added = (
            f"Decile {single} is a tenth of the cases. It adds {own_caught.shown} positives, so "
            f"its own gain is {own_gain.shown}."
        )
        working += [kit.Paragraph(added), *kit.steps(own_lift)]
        advice += (
            f" Decile {single} alone does {'better' if own_lift.number > 1 else 'worse'} than a "
            "random tenth."
        )
    if level == 3:
        target, size = givens["target"], kit.Counted(cases.number // 10)
        needed = next(n for n, row in enumerate(ladder, 1) if row[1].number >= target)
        deciles = NEEDED(kit.Counted(needed))
        wrong = {"stopped-short": (deciles - 1) * size, "depth-without-model": target * cases}
        depth = DEPTH(deciles * size, mistakes=wrong)
        prevalence, rival, better = against_rival(givens, lift, top)
        aim = (
            f"The target for our model is to catch at least {kit.percent(target)} of the "
            f"{story.positives}."
        )
        told = (
            f"A rival model flags its own top {10 * top}% of the same {story.cases}, with a "
            f"precision of {givens.of(terms.PRECISION, RIVAL).shown}."
        )
        twists.append(kit.Twist([depth], [kit.Paragraph(aim)]))
        twists.append(kit.Twist([rival, better], [kit.Paragraph(told)]))
        asks, deepest = [depth, rival, better], max(top, needed)
        task = "Find how deep our model must go, and compare it with the rival."
        reach = (
            f"Our gain first reaches {kit.percent(target)} in decile {needed}, and each decile "
            f"has {size.number} cases."
        )
        working = [kit.Paragraph(reach), *kit.steps(depth, prevalence, rival, better)]
        winner = "our model" if better.chosen == ("ours",) else "the rival"
        advice = (
            f"To meet the target with our model, flag the top {depth.shown} {story.cases}. If "
            f"only {10 * top}% can be flagged, {winner} catches more."
        )
    rows = [[f"{10 * n}%", *(q.shown for q in ladder[n - 1])] for n in DECILES[:deepest]]
    mistakes = "depth-without-model", "cumulative-for-decile", "hit-rate-for-gain"
    solution = [
        *passages.method(
            "Gain is the share of all positives that the cases taken hold, so it is recall. A "
            "random pick gains only its own share of the cases, and lift is the gain over that "
            "share. Lift is also precision over prevalence: how many times as common the "
            "positives are among the cases taken."
        ),
        kit.Table(["Top", "Positives", "Gain", "Lift"], rows),
        *working,
        *passages.common_mistake(asks, *mistakes),
        *passages.recommendation(advice),
    ]
    twists.append(kit.Twist(asks, [kit.Task(task)]))
    return kit.Problem(KIND.title, givens, statement, asks, solution, twists)


KIND = kit.Kind(
    "lift-and-gain",
    "Lift and gain",
    "Gain and lift by decile, from a table or a chart, and how deep to go",
    draw,
    build,
)
