# ruff: noqa: F821
"""What the spec's `given` and `holds` expressions use, with ../common/neighbours.py."""

from collections import Counter
from itertools import pairwise, product
from random import Random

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


def with_twin(squad):
    return [*squad, dict(squad[0])]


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


def drawn_spot(point):
    """The height may be drawn in metres."""
    x, y = point[:2]
    return round(100 * x if x < 3 else x, 3), round(y, 3)


def colours_positions(plot, squad):
    """Whether each position has a colour to itself."""
    spots = set(map(spot, squad))
    groups = [spots.intersection(map(drawn_spot, marked)) for marked in plot["markers"].values()]
    wanted = [{spot(p) for p in squad if p["poste"] == own["poste"]} for own in squad]
    if not all(group in groups for group in wanted):
        return False
    if spots in groups[groups.index(wanted[0]) :]:
        unsure(
            fr="Tous les points sont retracés d'une même couleur, qui cache peut-être les autres.",
            en="All the points are drawn again in one colour, which may hide the others.",
        )
    return True


def links(plot, target, neighbours):
    drawn = [set(map(drawn_spot, segment)) for segment in plot["segments"]]
    return all({spot(target), spot(neighbour)} in drawn for neighbour in neighbours)


def are_nearest(found, squad, target, k):
    pairs = [(remoteness(player, target, MEASURES), identity(player)) for player in squad]
    return is_selection([identity(player) for player in found], pairs, k)


def is_position(position, squad, target, k, scale=None):
    """`scale` is the squad whose ranges apply, if it is another."""
    tall, heavy = (
        max(a[name] - b[name] for a, b in product(scale or squad, repeat=2)) for name in MEASURES
    )

    def rank(player):
        """Each measure is weighted by the other's range, which keeps whole numbers."""
        by_height, by_mass = (remoteness(player, target, [name]) for name in MEASURES)
        return by_height * heavy**2 + by_mass * tall**2

    return can_win(position, [(rank(player), player["poste"]) for player in squad], k)


def possible_rates(squad, k):
    """Every leave-one-out success rate, whatever the tie-breaks, scaling once or at each turn.

    This is close to the solution, so it only picks cases: what `holds` uses goes out in packs.
    """
    counts = set()
    for scale in (None, squad):
        sure = possible = 0
        for i, player in enumerate(squad):
            others = squad[:i] + squad[i + 1 :]
            answers = [p for p in POSITIONS if is_position(p, others, player, k, scale)]
            sure += answers == [player["poste"]]
            possible += player["poste"] in answers
        counts.update(range(sure, possible + 1))
    return [count / len(squad) for count in sorted(counts)]


def telling_squads(values):
    """Each k does better or worse than the others, whatever the tie-breaks."""

    def first_telling(rng):
        while True:
            spots = zip(rng.sample(range(178, 191), 7), rng.sample(range(75, 136), 7), strict=True)
            squad = [
                {"poste": rng.choice(POSITIONS[1:]), "taille": t, "masse": m} for t, m in spots
            ]
            rates = sorted(possible_rates(squad, k) for k in values)
            if all(lower[-1] < higher[0] for lower, higher in pairwise(rates)):
                return squad

    return st.integers(0, 10**9).map(lambda seed: first_telling(Random(seed)))


def is_balanced(kept, squad):
    counts = Counter(player["poste"] for player in squad)
    invented = Counter(map(identity, kept)) - Counter(map(identity, squad))
    wanted = dict.fromkeys(counts, min(counts.values()))
    return not invented and Counter(player["poste"] for player in kept) == wanted
