"""What is said about files that were handed in, and class lists."""

CATALOGUE: dict[str, tuple[str, str]] = {
    "file.provided_wins": (
        "`{file}` comes with the exercise, so the original version of `{names}` was used. What "
        "you add to it is kept, but not what you change.",
        "`{file}` est fourni avec l'exercice : c'est la version d'origine de `{names}` qui a "
        "servi. Ce que tu y ajoutes est gardé, mais pas ce que tu y modifies.",
    ),
    "list.bad_date": (
        "`{path}`, row {row}: `{text}` is not a date that can be read in only one way. Write it as "
        "`2026-10-12 18:00`.",
        "`{path}`, ligne {row} : `{text}` n'est pas une date lisible d'une seule façon. Écrivez-la "
        "comme `2026-10-12 18:00`.",
    ),
    "pending.loading": (
        "`{file}` loads other code in a way that could not be followed. It is not counted as "
        "wrong: the teacher will look at it. A plain `import` is always followed.",
        "`{file}` charge un autre code d'une façon qui n'a pas pu être suivie. Ce n'est pas compté "
        "faux : le professeur regardera. Un simple `import` est toujours suivi.",
    ),
    "pending.withheld": (
        "The code may need `{file}`, which is too large or could not be read. It is not counted "
        "as wrong: the teacher will look at it.",
        "Le code a peut-être besoin de `{file}`, qui est trop gros ou n'a pas pu être lu. Ce n'est "
        "pas compté faux : le professeur regardera.",
    ),
}
