"""What `grader new` and `grader validate` say."""

CATALOGUE = {
    "help.new": (
        "Draft an exercise from a solution, or copy one to adapt.",
        "Ébaucher un exercice à partir d'une solution, ou en copier un pour l'adapter.",
    ),
    "help.from": ("The exercise to copy.", "L'exercice à copier."),
    "help.validate": ("Put a spec to the test.", "Mettre une spécification à l'épreuve."),
    "help.no_mutants": ("Do not mutate the reference.", "Ne pas faire muter la référence."),
    "new.usage": (
        "Give either a solution, as in `grader new solution.py`, or `--from` with an exercise.",
        "Donnez soit une solution, comme dans `grader new solution.py`, soit `--from` avec un "
        "exercice.",
    ),
    "new.file": ("answer.py", "reponse.py"),
    "new.copy": ("my-{name}", "mon-{name}"),
    "new.write_here": ("Write your program here.", "Écris ton programme ici."),
    "new.question": ("Is `{name}` right?", "`{name}` est-il correct ?"),
    "new.no_check": (
        "No input could be guessed. Replace this question with examples.",
        "Aucune entrée n'a pu être devinée. Remplacez cette question par des exemples.",
    ),
    "new.narrow": (
        "A guess: keep to the inputs that your statement allows.",
        "Une supposition : tenez-vous aux entrées que votre énoncé permet.",
    ),
    "new.drafted": (
        "Wrote {spec} and a starter. Read them: they are a draft.",
        "{spec} et un fichier de départ sont écrits. Relisez-les : c'est une ébauche.",
    ),
    "new.copied": (
        "Wrote {spec}, with cases of its own. The solutions of bundled exercises are public.",
        "{spec} est écrit, avec ses propres cas. Les solutions fournies sont publiques.",
    ),
    "new.next": ("Next: grader validate {folder}", "Ensuite : grader validate {folder}"),
    "validate.ok": ("ok", "ok"),
    "validate.weak": ("weak", "faible"),
    "validate.fault": ("FAULT", "DÉFAUT"),
    "validate.right.sound": ("`{file}` gets every point.", "`{file}` a tous les points."),
    "validate.right.unsound": (
        "`{file}` is said to be right, but fails: {checks}.",
        "`{file}` est déclaré juste, mais échoue : {checks}.",
    ),
    "validate.steady.sound": (
        "The reference is deterministic, as far as the checks can see.",
        "La référence est déterministe, pour ce que les tests en voient.",
    ),
    "validate.steady.unsound": (
        "The reference is not deterministic: with other random draws or another order of sets, it "
        "fails {checks}. Say with `holds` what any right answer obeys.",
        "La référence n'est pas déterministe : avec d'autres tirages ou un autre ordre des "
        "ensembles, elle échoue à {checks}. Dites avec `holds` ce que vérifie toute bonne réponse.",
    ),
    "validate.starter.sound": ("`{file}` gets no point.", "`{file}` n'a aucun point."),
    "validate.starter.unsound": (
        "The untouched starter `{file}` earns: {checks}.",
        "Le fichier de départ `{file}`, intact, réussit : {checks}.",
    ),
    "validate.stub.sound": (
        "Code that only gives a constant gets no point.",
        "Un code qui ne donne qu'une constante n'a aucun point.",
    ),
    "validate.stub.unsound": (
        "Code that only gives `{constant}` earns `{check}`. Add a case with another answer, or a "
        "`needs`.",
        "Un code qui ne donne que `{constant}` réussit `{check}`. Ajoutez un cas à la réponse "
        "différente, ou un `needs`.",
    ),
    "validate.rote.sound": (
        "A lookup table of the public examples earns no other check.",
        "Une table des exemples publics ne réussit aucun autre test.",
    ),
    "validate.rote.unsound": (
        "Code that knows the public examples by heart, and otherwise gives `{constant}`, earns "
        "`{check}`. Add `{need}`, which such code fails, to its `needs`.",
        "Un code qui sait les exemples publics par cœur, et donne `{constant}` ailleurs, réussit "
        "`{check}`. Ajoutez `{need}`, où ce code échoue, à ses `needs`.",
    ),
    "validate.rote.weak": (
        "Code that knows the public examples by heart, and otherwise gives `{constant}`, earns "
        "`{check}`, and no check of the task sees a wrong answer. Add one with `given`, or hidden "
        "examples.",
        "Un code qui sait les exemples publics par cœur, et donne `{constant}` ailleurs, réussit "
        "`{check}`, et aucun test de la tâche ne voit de réponse fausse. Ajoutez-en un avec "
        "`given`, ou des exemples cachés.",
    ),
    "validate.giving_up.unsound": (
        "Code that gives up on large inputs, and gives `{constant}`, earns `{check}`. Under "
        "`call`, add a second call whose answer is different.",
        "Un code qui renonce sur les grandes entrées, et donne `{constant}`, réussit `{check}`. "
        "Sous `call`, ajoutez un second appel dont la réponse est différente.",
    ),
    "validate.printing.unsound": (
        "A script that prints the right answer among many wrong ones earns `{check}`. Have the "
        "check refuse answers that contradict each other.",
        "Un script qui affiche la bonne réponse parmi beaucoup de fausses réussit `{check}`. "
        "Faites refuser au test les réponses qui se contredisent.",
    ),
    "validate.mistake.sound": (
        "`{file}` loses points on {tasks}.",
        "`{file}` perd des points sur {tasks}.",
    ),
    "validate.mistake.unsound": (
        "The known mistake `{file}` loses no point.",
        "L'erreur connue `{file}` ne perd aucun point.",
    ),
    "validate.mutants": (
        "Mutants of the reference that lose points: {caught} of {count}.",
        "Mutants de la référence qui perdent des points : {caught} sur {count}.",
    ),
    "validate.survivors": (
        "These survive. Each is either right too, or a mistake that no check sees:",
        "Ceux-ci survivent. Chacun est soit juste aussi, soit une erreur qu'aucun test ne voit :",
    ),
    "validate.sound": ("The spec is sound.", "La spécification est saine."),
    "validate.unsound": ("The spec is not sound.", "La spécification n'est pas saine."),
}
