# ruff: noqa: F821
"""What the spec's `given` and `holds` expressions use, with ../common/neighbours.py."""

from collections import Counter

from hypothesis import strategies as st

from grader.strategies import records, tables

POSITIONS = ["Ailier", "Centre", "Pilier"]
MEASURES = ["taille", "masse"]


def builds():
    """Masses vary far more than heights, so that scaling changes who is near."""
    return st.builds(
        lambda taille, masse: {"taille": taille, "masse": masse},
        st.integers(178, 190),
        st.integers(75, 135),
    )


def players(positions=POSITIONS):
    return st.builds(lambda p, build: {"poste": p} | build, st.sampled_from(positions), builds())


def squads(min_size=1, max_size=8, positions=POSITIONS):
    return st.lists(players(positions), min_size=min_size, max_size=max_size)


def varied_squads(min_size=3, max_size=8, positions=POSITIONS):
    """No height or mass twice, so that no range is ever zero."""
    keys = (lambda player: player["taille"], lambda player: player["masse"])
    return st.lists(players(positions), min_size=min_size, max_size=max_size, unique_by=keys)


def close_builds():
    """A small grid, so that equal distances are common."""
    return records(MEASURES, st.integers(0, 3), as_text=False)


def close_squads():
    return tables(MEASURES, st.integers(0, 3), {"poste": POSITIONS}, as_text=False, max_size=7)


def identity(player):
    """Pupils often note the distance in the record, which does no harm."""
    return player["poste"], player["taille"], player["masse"]


def spot(player):
    return player["taille"], player["masse"]


def are_nearest(found, squad, target, k):
    pairs = [(euclid(player, target, MEASURES), identity(player)) for player in squad]
    return is_selection([identity(player) for player in found], pairs, k)


def possible_positions(squad, target, k, scale=None):
    """`scale` is the squad whose ranges apply, if it is another."""
    columns = {name: [player[name] for player in scale or squad] for name in MEASURES}
    ranges = {name: max(values) - min(values) for name, values in columns.items()}

    def scaled(player):
        return {name: player[name] / ranges[name] for name in MEASURES}

    pairs = [(euclid(scaled(p), scaled(target), MEASURES), p["poste"]) for p in squad]
    return possible_winners(pairs, k)


def possible_rates(squad, k):
    """Every leave-one-out success rate, whatever the tie-breaks, scaling once or at each turn."""
    counts = set()
    for scale in (None, squad):
        sure = possible = 0
        for i, player in enumerate(squad):
            answers = possible_positions(squad[:i] + squad[i + 1 :], player, k, scale)
            sure += answers == [player["poste"]]
            possible += player["poste"] in answers
        counts.update(range(sure, possible + 1))
    return [count / len(squad) for count in sorted(counts)]


def possible_best(squad, values):
    rates = {k: possible_rates(squad, k) for k in values}
    return [k for k in values if rates[k][-1] >= max(lowest for lowest, *_ in rates.values())]


def is_balanced(kept, squad):
    counts = Counter(player["poste"] for player in squad)
    invented = Counter(map(identity, kept)) - Counter(map(identity, squad))
    wanted = dict.fromkeys(counts, min(counts.values()))
    return not invented and Counter(player["poste"] for player in kept) == wanted
