"""Measure how often similarity flags honest work, and how many disguised copies it finds.

    python benchmarks/similarity.py DATA [--classes N] [--seed N]

DATA holds `question_1`, `question_2` and `question_3`, from `data.zip` in
github.com/githubhuyang/refactory. No other question is read, and no program is run.

The set names no authors, and one student's attempts lie side by side. So a class takes only
programs labelled correct, each from its own stretch of the list. They are presumed honest, so a
real copy among them counts as a false alarm. Pairs with the very same text, names and comments
included, are counted apart: they may be one author's.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from grader.reports.whole_class.similarity import close_pairs
from grader.source.fingerprints import fingerprints

CLASS_SIZES = (30, 35)
# By name, the questions that a submission answers.
ASSIGNMENTS = {"1": (1,), "2": (2,), "3": (3,), "1+3": (1, 3), "1+2+3": (1, 2, 3)}

prints_of = cache(fingerprints)

Disguise = Callable[[ast.Module, random.Random], None]


def renamed(tree: ast.Module, rng: random.Random) -> None:
    """Also drops the comments and changes the layout, as every disguise does."""
    kept = {*dir(builtins), *(n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef))}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in kept:
            node.id = f"my_{node.id[::-1]}"
        elif isinstance(node, ast.arg) and node.arg not in kept:
            node.arg = f"my_{node.arg[::-1]}"


def reordered(tree: ast.Module, rng: random.Random) -> None:
    renamed(tree, rng)
    rng.shuffle(tree.body)


def padded(tree: ast.Module, rng: random.Random) -> None:
    """An idle line in each function."""
    reordered(tree, rng)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            line = ast.parse(rng.choice(["unused = 0", "print('here')", "done = False"])).body[0]
            node.body.insert(rng.randrange(len(node.body)), line)


def reworded(tree: ast.Module, rng: random.Random) -> None:
    """Half of the comparisons turned round, and of the `+=` spelt out."""
    padded(tree, rng)
    mirror = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}

    class Rewriter(ast.NodeTransformer):
        def visit_Compare(self, node: ast.Compare) -> ast.AST:
            kind = type(node.ops[0])
            if len(node.ops) > 1 or kind in (ast.In, ast.NotIn) or rng.random() < 0.5:
                return node
            return ast.Compare(node.comparators[0], [mirror.get(kind, kind)()], [node.left])  # type: ignore[arg-type]

        def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
            if rng.random() < 0.5:
                return node
            return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))

    ast.fix_missing_locations(Rewriter().visit(tree))


DISGUISES: tuple[Disguise, ...] = (renamed, reordered, padded, reworded)


def disguised(source: str, disguise: Disguise, rng: random.Random) -> str:
    tree = ast.parse(source)
    disguise(tree, rng)
    return ast.unparse(tree)


def programs_of(data: Path, question: int) -> list[str]:
    paths = sorted((data / f"question_{question}" / "code" / "correct").glob("*.py"))
    return [path.read_text(encoding="utf-8") for path in paths]


def draw_class(questions: list[list[str]], rng: random.Random) -> list[str]:
    size = rng.randint(*CLASS_SIZES)
    answers = []
    for programs in questions:
        stretch, start = len(programs) / size, rng.randrange(len(programs))
        ranks = [start + int((place + rng.random() / 2) * stretch) for place in range(size)]
        answers.append(rng.sample([programs[rank % len(programs)] for rank in ranks], size))
    return ["\n".join(parts) for parts in zip(*answers, strict=True)]


def flagged(sources: list[str]) -> set[tuple[int, int]]:
    return {(pair.first, pair.second) for pair in close_pairs(list(map(prints_of, sources)))}


def measure(questions: list[list[str]], classes: int, rng: random.Random) -> dict[str, str]:
    lines, alarms, identical, found = 0.0, [], 0, dict.fromkeys(DISGUISES, 0)
    for _ in range(classes):
        sources = draw_class(questions, rng)
        lines += sum(bool(line.strip()) for s in sources for line in s.split("\n")) / len(sources)
        same_text = [sources[a].split() == sources[b].split() for a, b in flagged(sources)]
        alarms.append(same_text.count(False))
        identical += same_text.count(True)
        for disguise in DISGUISES:
            copy = disguised(sources[1], disguise, rng)
            found[disguise] += (0, 1) in flagged([copy, *sources[1:]])
    return {
        "Lines": f"{lines / classes:.0f}",
        "False alarms a class": f"{sum(alarms) / classes:.2f}",
        "Classes with one": f"{sum(map(bool, alarms)) / classes:.0%}",
        "Identical texts a class": f"{identical / classes:.2f}",
        **{f"Found, {how.__name__}": f"{count / classes:.0%}" for how, count in found.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--classes", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for rank, (name, numbers) in enumerate(ASSIGNMENTS.items()):
        questions = [programs_of(options.data, number) for number in numbers]
        rng = random.Random(options.seed)
        row = {"Questions": name, **measure(questions, options.classes, rng)}
        if rank == 0:
            print("|", " | ".join(row), "|\n" + "| --- " * len(row) + "|")
        print("|", " | ".join(row.values()), "|")


if __name__ == "__main__":
    main()
