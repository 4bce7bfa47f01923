"""Two recordings side by side."""

from itertools import zip_longest

from benchmarks.replans.measures import Case, Days, churn, outdoor_minutes, value

Pair = tuple[Case, Case]
COLUMNS = ["refused", "errors", "changed", "other days", "retimed", "value", "value kept"]


def compare(a: list[Case], b: list[Case], only: tuple[str, ...], case_name: str, verbose: bool) -> None:
    others = {(case.kind, case.name): case for case in b}
    kinds: dict[str, list[Pair]] = {}
    for case in a:
        if case.kind.startswith(only) and case_name in case.name and (other := others.get((case.kind, case.name))):
            kinds.setdefault(case.kind, []).append((case, other))
    every = [pair for pairs in kinds.values() for pair in pairs]
    for pair in every if verbose else []:
        _print_case(pair)
    print("Each cell is A | B. Stops and values are sums over the cases that both sides carried out.")
    print(f"{'kind':19}{'identical':>9}" + "".join(f"{column:>14}" for column in COLUMNS))
    for kind, pairs in [*kinds.items(), ("all changes", [pair for pair in every if pair[0].before])]:
        cells = zip(_figures(pairs, 0), _figures(pairs, 1), strict=True)
        identical = f"{sum(map(_is_identical, pairs))}/{len(pairs)}"
        print(f"{kind:19}{identical:>9}" + "".join(f"{f'{left} | {right}':>14}" for left, right in cells))
    if wet := [pair for pair in kinds.get("rainy_day", []) if _both_done(pair)]:
        print("Outdoor minutes on the wet days:", " | ".join(map(_outdoors, zip(*wet, strict=True))))
    for pair in every:
        for side, case in zip("AB", pair, strict=True):
            if case.outcome == "error" or (case.outcome == "refused" and pair[0].outcome != pair[1].outcome):
                print(f"{side} {case.outcome}: {case.kind}, {case.name}: {case.message}")


def _is_identical(pair: Pair) -> bool:
    a, b = ([[(s.type, s.identity, s.starts, s.minutes) for s in day] for day in case.after] for case in pair)
    return a == b and pair[0].outcome == pair[1].outcome


def _both_done(pair: Pair) -> bool:
    return all(case.outcome == "done" for case in pair)


def _figures(pairs: list[Pair], side: int) -> list[object]:
    outcomes = [pair[side].outcome for pair in pairs]
    done = [pair[side] for pair in pairs if _both_done(pair)]
    churns = [churn(case.before, case.after) for case in done if case.before]
    before, after = sum(value(case.before) for case in done), sum(value(case.after) for case in done)
    return [
        outcomes.count("refused"),
        outcomes.count("error"),
        sum(len(each.changed) for each in churns) if churns else "-",
        sum(map(_changed_elsewhere, done)) if any(case.day is not None for case in done) else "-",
        sum(len(each.retimed) for each in churns) if churns else "-",
        round(after),
        f"{after / before:.1%}".removesuffix("%") if before else "-",
    ]


def _changed_elsewhere(case: Case) -> int:
    if case.day is None:
        return 0
    before, after = ([day for index, day in enumerate(days) if index != case.day] for days in (case.before, case.after))
    return len(churn(before, after).changed)


def _outdoors(cases: tuple[Case, ...]) -> str:
    before = sum(outdoor_minutes(case.before[case.day or 0]) for case in cases)
    return f"{sum(outdoor_minutes(case.after[case.day or 0]) for case in cases)} of {before}"


def _print_case(pair: Pair) -> None:
    a, b = pair
    about = "" if a.day is None else f", day {a.day + 1}"
    print(f"== {a.kind}, {a.name}{about}{' (identical)' if _is_identical(pair) else ''}")
    columns: dict[str, Days] = {"A before": a.before, "A after": a.after, "B before": b.before, "B after": b.after}
    columns = {f"{title}: {value(days):.1f}": days for title, days in columns.items() if days}
    print("".join(f"{title:42}" for title in columns))
    for number, days in enumerate(zip_longest(*columns.values(), fillvalue=[]), 1):
        print(f"-- day {number}")
        for stops in zip_longest(*days):
            print("".join(f"{f'{s.starts} {s.minutes:3} {s.type[0]} {s.name}' if s else '':41.41} " for s in stops))
    for side, case in zip("AB", pair, strict=True):
        print(f"{side} {case.outcome}: {case.message or ' '.join(case.notices)}")
    print()
