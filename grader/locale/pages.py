"""The words of reports and tables."""

CATALOGUE = {
    "page.mark": ("Mark", "Note"),
    "page.out_of": ("Out of", "Sur"),
    "page.points": ("Points", "Points"),
    "page.student": ("Student", "Élève"),
    "page.state": ("State", "État"),
    "page.so_far": ("Mark so far", "Note provisoire"),
    "page.final": ("final", "définitive"),
    "page.provisional": ("provisional", "provisoire"),
    "page.missing": ("not handed in", "non rendu"),
    "page.unsettled": ("owner unknown", "auteur inconnu"),
    "page.unsettled_note": (
        "This mark is nobody's until the teacher names the author of the submission.",
        "Cette note n'est à personne tant que le professeur n'a pas désigné l'auteur de la copie.",
    ),
    "page.unmatched": ("copy to identify", "copie à identifier"),
    "page.unmatched_note": (
        "No submission bears this name, but the teacher has yet to name the authors of some.",
        "Aucune copie ne porte ce nom, mais le professeur doit encore en attribuer certaines.",
    ),
    "page.shared": (
        "Work done as a team: the mark is shared.",
        "Travail en groupe : la note est commune.",
    ),
    "page.mark_by_hand": (
        "The teacher set this mark.",
        "Cette note a été fixée par le professeur.",
    ),
    "page.no_mark": ("no mark yet", "pas encore de note"),
    "page.waits": (
        "Some points are still to be given by the teacher.",
        "Des points restent à attribuer par le professeur.",
    ),
    "page.to_confirm": (
        "The teacher has yet to confirm this mark.",
        "Le professeur doit encore confirmer cette note.",
    ),
    "page.scaled": (
        "Points: {points} / {total}, which makes {scaled} / {out_of}.",
        "Points : {points} / {total}, soit {scaled} / {out_of}.",
    ),
    "page.rounded": (
        "The mark is rounded to the nearest {step}: {before} becomes {mark}.",
        "La note est arrondie à {step} près : {before} devient {mark}.",
    ),
    "page.extension": (
        "You were given an extension, until {date}.",
        "Un délai supplémentaire t'a été accordé, jusqu'au {date}.",
    ),
    "page.late": (
        "Days late: {days}. Points taken off: {penalty}.",
        "Jours de retard : {days}. Points retirés : {penalty}.",
    ),
    "page.commit": (
        "Commit `{commit}`, dated {date} by its author.",
        "Commit `{commit}`, daté du {date} par son auteur.",
    ),
    "page.fix_first": ("Fix this first", "À corriger en premier"),
    "page.do_next": ("Write this next", "À écrire maintenant"),
    "page.work_next": ("Work on this next", "À travailler maintenant"),
    "page.as_given": (
        "This code is still as it was handed out.",
        "Ce code est resté tel qu'il t'a été fourni.",
    ),
    "page.relies_on": (
        "It may be failing only because other tasks are unfinished: start with `{name}`.",
        "Il n'échoue peut-être qu'à cause d'autres questions inachevées : commence par `{name}`.",
    ),
    "page.needs": (
        "Not checked, as this must pass first:",
        "Non vérifié, car ceci doit d'abord passer :",
    ),
    "page.needs_waived": (
        "The teacher will mark this. It was not run because of:",
        "Le professeur notera ce test. Il n'a pas été lancé à cause de :",
    ),
    "page.same_cause": ("Same cause as above.", "Même cause que ci-dessus."),
    "page.same_output": ("(the same as above)", "(le même que ci-dessus)"),
    "page.nothing": ("(nothing)", "(rien)"),
    "page.nothing_lost": (
        "No point is lost on the automatic checks.",
        "Aucun point n'est perdu aux tests automatiques.",
    ),
    "page.all_pass": ("Every automatic check passes.", "Tous les tests automatiques passent."),
    "page.public_pass": ("Every public check passes.", "Tous les tests publics passent."),
    "page.hidden_exist": (
        "Your teacher also runs hidden checks, and other cases than these.",
        "Ton professeur lance aussi des tests cachés, et d'autres cas que ceux-ci.",
    ),
    "page.tasks": ("Task by task", "Question par question"),
    "page.notices": ("About your files", "À propos de tes fichiers"),
    "page.source": ("Your code", "Ton code"),
    "page.call": ("Call", "Appel"),
    "page.setup": ("Code used by this check", "Code utilisé par ce test"),
    "page.typed": ("Typed", "Saisie"),
    "page.expected": ("Expected", "Attendu"),
    "page.one_answer": ("One right answer", "Une bonne réponse"),
    "page.obtained": ("Obtained", "Obtenu"),
    "page.printed": ("Printed", "Affiché"),
    "page.python_says": ("Python says", "Python dit"),
    "page.line": ("Line {line}", "Ligne {line}"),
    "page.hint": ("Hint", "Conseil"),
    "page.comment": ("Teacher's comment", "Commentaire du professeur"),
    "page.by_hand": ("Marked by the teacher.", "Noté par le professeur."),
    "page.dropped": ("not counted", "non compté"),
    "page.advice": ("advice", "conseil"),
    "page.hidden": ("hidden", "caché"),
    "page.rule": ("Your code's rule:", "La règle de ton code :"),
    "page.answer": ("Your answer", "Ta réponse"),
    "page.no_answer": (
        "Nothing is written under this question.",
        "Rien n'est écrit sous cette question.",
    ),
    "page.whole_copy": (
        "No marker points to the answer: the teacher reads the whole submission.",
        "Aucun repère n'indique la réponse : le professeur lit toute la copie.",
    ),
    "page.figure": ("Figure {number}, as the code drew it", "Figure {number}, telle que tracée"),
    "page.growth": ("Measured growth: `{growth}`", "Croissance mesurée : `{growth}`"),
    "page.your_code": ("your code", "ton code"),
    "page.size": ("Size n", "Taille n"),
    "page.steps": ("Steps", "Étapes"),
    "page.time": ("Time (ms)", "Temps (ms)"),
    "page.ratio": ("Ratio", "Ratio"),
    "page.ratio_note": (
        "A ratio compares with the row above. Only steps decide: times vary from run to run.",
        "Un ratio compare à la ligne du dessus. Seules les étapes comptent : les temps varient "
        "d'un essai à l'autre.",
    ),
    "detail.rule": ("This should be true: `{rule}`.", "Ceci devrait être vrai : `{rule}`."),
    "detail.value": ("Here, `{expression}` is `{value}`.", "Ici, `{expression}` vaut `{value}`."),
    "detail.items": (
        "Items in the result: {obtained}. In a right answer: {expected}.",
        "Éléments dans le résultat : {obtained}. Dans une bonne réponse : {expected}.",
    ),
    "detail.lines": (
        "Lines printed: {obtained}. In a right answer: {expected}.",
        "Lignes affichées : {obtained}. Dans une bonne réponse : {expected}.",
    ),
    "detail.right_lines": (
        "For this check, one right answer takes {expected} lines: compare with your output.",
        "Pour ce test, une bonne réponse tient en {expected} lignes : compare avec ton affichage.",
    ),
    "detail.numbering": (
        "Some printed lines count from {first} to {last}, where a right answer counts from {low} "
        "to {high}.",
        "Des lignes affichées comptent de {first} à {last}, alors qu'une bonne réponse compte de "
        "{low} à {high}.",
    ),
    "detail.stopped": (
        "The statement on line {line} did not finish. {why}",
        "L'instruction de la ligne {line} ne s'est pas terminée. {why}",
    ),
    "detail.raised": (
        "The statement on line {line} did not finish: `{error}`.",
        "L'instruction de la ligne {line} ne s'est pas terminée : `{error}`.",
    ),
    "secret.fails": ("This hidden check fails.", "Ce test caché échoue."),
    "secret.raises": ("Your code raises `{kind}`.", "Ton code lève l'exception `{kind}`."),
    "secret.undecided": (
        "The grader could not decide: the teacher will.",
        "Le correcteur n'a pas pu trancher : le professeur le fera.",
    ),
    "secret.kept": (
        "The case and its answer stay hidden until your teacher releases them.",
        "Le cas et sa réponse restent cachés jusqu'à ce que ton professeur les dévoile.",
    ),
    "status.failed_so_far": ("no point so far", "aucun point pour l'instant"),
    "status.as_given": ("as handed out", "tel que fourni"),
    "status.passed": ("passed", "réussi"),
    "status.failed": ("failed", "échoué"),
    "status.partial": ("partly right", "en partie réussi"),
    "status.skipped": ("not checked", "non vérifié"),
    "status.pending": ("waits for the teacher", "attend le professeur"),
    "status.error": ("grader's fault", "panne du correcteur"),
    "status.to_do": ("to do", "à faire"),
    "class.summary": (
        "Students: {count}. Mean: {mean}. Median: {median}.",
        "Élèves : {count}. Moyenne : {mean}. Médiane : {median}.",
    ),
    "class.summary_so_far": (
        "Students: {count}. Mean so far: {mean}. Median so far: {median}.",
        "Élèves : {count}. Moyenne provisoire : {mean}. Médiane provisoire : {median}.",
    ),
    "class.marks": ("Marks", "Notes"),
    "class.not_counted": (
        "Work that is missing, unmarked or of no known owner is not in the mean or the median.",
        "Les travaux non rendus, sans note ou sans auteur connu ne comptent ni dans la moyenne "
        "ni dans la médiane.",
    ),
    "class.sort": ("Click a heading to sort.", "Cliquez sur un titre pour trier."),
    "class.signs": (
        "A star marks what still waits for you; a dash, a task that was not started.",
        "Une étoile signale ce qui vous attend encore ; un tiret, une question non commencée.",
    ),
    "class.number_sign": ("#", "n°"),
    "class.show_all": (
        "Show all {count} students, not only the first 100",
        "Afficher les {count} élèves, pas seulement les 100 premiers",
    ),
    "class.mean": ("Class mean", "Moyenne de la classe"),
    "class.spread": ("Spread of marks", "Répartition des notes"),
    "class.bar": ("From {low} to {high}: {count}", "De {low} à {high} : {count}"),
    "class.attention": ("To look at", "À regarder"),
    "class.ignored": (
        "Files that were not graded, as they seem to be nobody's submission: {names}.",
        "Fichiers non corrigés, car ils ne semblent être la copie de personne : {names}.",
    ),
    "class.outdated": (
        "The work has changed since you marked `{checks}`.",
        "Le travail a changé depuis que vous avez noté `{checks}`.",
    ),
    "class.hardest": ("Hardest checks", "Tests les moins réussis"),
    "class.pass_rate": ("{passed} of {count} pass", "réussi par {passed} sur {count}"),
    "rate.failed": ("failed: {count}", "échoué : {count}"),
    "rate.not_started": ("not started: {count}", "non commencé : {count}"),
    "rate.skipped": (
        "failed an earlier check: {count}",
        "échec à un test préalable : {count}",
    ),
    "rate.waiting": ("waiting for you: {count}", "en attente de votre avis : {count}"),
    "class.not_started": ("Who did not start", "Qui n'a pas commencé"),
    "class.missing": ("Nothing handed in", "Rien rendu"),
    "class.mistakes": ("Mistakes, the commonest first", "Les erreurs, par ordre de fréquence"),
    "class.hidden": ("Hidden checks: what only you see", "Tests cachés : réservé au professeur"),
    "class.hidden_note": (
        "Students' pages keep these answers back. Release them in the review's settings, or with "
        "`--release-answers`.",
        "Les pages des élèves taisent ces réponses. Dévoilez-les dans les réglages de la "
        "relecture, ou avec `--release-answers`.",
    ),
    "class.withheld_note": (
        "You chose to keep these cases out of students' pages.",
        "Vous avez choisi de retirer ces cas des pages des élèves.",
    ),
    "class.hidden_more": (
        "Only the first students are listed; `grader review` shows them all.",
        "Seuls les premiers élèves sont listés ; `grader review` les montre tous.",
    ),
    "class.hidden_example": (
        "An example, from a hidden check: showing it gives the answer away",
        "Un exemple, tiré d'un test caché : le montrer dévoile la réponse",
    ),
    "class.students": ("Students: {count}", "Élèves : {count}"),
    "class.more": ("and {count} more", "et {count} autres"),
    "class.example": ("An example to show in class", "Un exemple à montrer en classe"),
    "class.similar": ("Unusually similar submissions", "Copies étonnamment proches"),
    "class.similar_note": (
        "The starter and what many wrote are left out. Likeness proves nothing, and changes no "
        "mark.",
        "Le code fourni et ce que beaucoup ont écrit sont ignorés. Une ressemblance ne prouve "
        "rien et ne change aucune note.",
    ),
    "class.shared": ("{percent}% in common", "{percent} % en commun"),
    "class.kernel": (
        "Students' code ran in a sandbox enforced by the system.",
        "Le code des élèves a tourné dans un bac à sable imposé par le système.",
    ),
    "class.guard": (
        "On this system, only Python's own guard kept students' code from reading your files. "
        "`grader doctor` says what holds.",
        "Sur ce système, seule la garde de Python empêchait le code des élèves de lire vos "
        "fichiers. `grader doctor` dit ce qui tient.",
    ),
    "intake.canvas_late": (
        "Canvas marks this work as late.",
        "Canvas signale ce travail en retard.",
    ),
    "intake.capytale_open": (
        "In Capytale, this work has not been handed in yet.",
        "Dans Capytale, cette copie n'a pas encore été rendue.",
    ),
}
