"""What is said about common mistakes, and about the anonymous export."""

CATALOGUE: dict[str, tuple[str, str]] = {
    "mistakes.separator": ("·", "·"),
    "mistakes.gives": ("· gives `{value}`", "· donne `{value}`"),
    "mistakes.variant": ("(variant {number})", "(variante {number})"),
    "mistakes.note": (
        "The students of a group go wrong in the same way on every case of the task. Your "
        "comment appears on the page of each one who is ticked.",
        "Les élèves d'un groupe se trompent de la même façon sur tous les cas de la tâche. "
        "Votre commentaire apparaît sur la page de chaque élève coché.",
    ),
    "mistakes.rough": (
        "These groups rest on a few cases only: grade the class again to refine them. Your comment "
        "appears on the page of each student who is ticked.",
        "Ces groupes ne reposent que sur quelques cas : relancez la correction pour les affiner. "
        "Votre commentaire apparaît sur la page de chaque élève coché.",
    ),
    "mistakes.example": ("The failing case of {name}", "Le cas en échec de {name}"),
    "mistakes.comment": ("Comment for the students ticked", "Commentaire pour les élèves cochés"),
    "mistakes.left_out": ("will not get it", "ne le recevra pas"),
    "mistakes.with": ("with {names}", "avec {names}"),
    "mistakes.whole": ("whole submission", "copie entière"),
    "mistakes.earlier": ("Earlier comment {number}", "Ancien commentaire {number}"),
    "mistakes.reaches_nobody": (
        "Nobody gets this comment: its mistake is no longer found since the class was graded "
        "again. Copy it to another group, or erase it.",
        "Personne ne reçoit ce commentaire : son erreur n'apparaît plus depuis la dernière "
        "correction. Recopiez-le dans un autre groupe, ou effacez-le.",
    ),
    "mistakes.unreached": (
        "A comment on a common mistake reaches nobody any more: “{comment}”. It is kept in the "
        "review, under Common mistakes.",
        "Un commentaire sur une erreur commune n'atteint plus personne : « {comment} ». Il est "
        "gardé dans la relecture, sous Erreurs communes.",
    ),
    "anonymous.left_out": (
        "Comments, written answers, printed text, figures and the students' own strings are left "
        "out; `--with-text` keeps the text. Variables inside functions keep their names, unless "
        "these hold a name of the class.",
        "Les commentaires, les réponses rédigées, le texte affiché, les figures et les chaînes "
        "propres aux élèves sont retirés ; `--with-text` garde le texte. Les variables des "
        "fonctions gardent leur nom, sauf s'il contient un nom de la classe.",
    ),
    "help.with_text": (
        "Anonymous export: keep comments, written answers and printed text, with the class's "
        "names masked. Read it before sharing it.",
        "Export anonyme : garder les commentaires, les réponses rédigées et le texte affiché, en "
        "masquant les noms de la classe. À relire avant de le partager.",
    ),
}
