"""What is said about what a machine lacks or refuses."""

CATALOGUE: dict[str, tuple[str, str]] = {
    "pending.module": (
        "This code needs `{module}`: a library that is not installed where it was graded, or a "
        "file that was not handed in. It is not counted as wrong. The teacher can add what is "
        "missing and grade again, or mark it by hand.",
        "Ce code a besoin de `{module}` : une bibliothèque qui n'est pas installée là où il a été "
        "corrigé, ou un fichier qui n'a pas été rendu. Il n'est pas compté faux. Le professeur "
        "peut ajouter ce qui manque et relancer la correction, ou le noter à la main.",
    ),
    "pending.refused": (
        "This code reaches for the network, another program or a file outside its folder "
        "(`{what}`), which grading does not allow. It is not counted as wrong: the teacher will "
        "decide.",
        "Ce code veut accéder au réseau, à un autre programme ou à un fichier hors de son dossier "
        "(`{what}`), ce que la correction ne permet pas. Il n'est pas compté faux : le professeur "
        "décidera.",
    ),
    "pending.unavailable": (
        "This code asks for something that is not available where it was graded (`{what}`). It is "
        "not counted as wrong: the teacher will decide.",
        "Ce code demande quelque chose qui n'est pas disponible là où il a été corrigé (`{what}`). "
        "Il n'est pas compté faux : le professeur décidera.",
    ),
    "raised.misspelt_module": (
        "There is no module `{module}`. Did you mean `{meant}`?",
        "Il n'y a pas de module `{module}`. Voulais-tu écrire `{meant}` ?",
    ),
}
