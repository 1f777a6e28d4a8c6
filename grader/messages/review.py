"""What the review page says."""

CATALOGUE = {
    "help.review": (
        "Mark by hand, comment and adjust a run, in your browser.",
        "Noter à la main, commenter et ajuster une correction, dans votre navigateur.",
    ),
    "help.port": ("The port. Default: any free one.", "Le port. Par défaut : un port libre."),
    "help.no_browser": ("Only print the address.", "Afficher seulement l'adresse."),
    "review.open": (
        "The review is at {address} (Ctrl-C ends it).",
        "La relecture est à l'adresse {address} (Ctrl-C y met fin).",
    ),
    "review.closed": (
        "Everything is saved. Next: `grader export {run} --to xlsx`",
        "Tout est enregistré. Ensuite : `grader export {run} --to xlsx`",
    ),
    "review.port": (
        "Port {port} cannot be used. Leave out `--port`.",
        "Le port {port} est inutilisable. Retirez `--port`.",
    ),
    "review.home": ("Review", "Relecture"),
    "review.owners": ("Whose copies", "Auteurs des copies"),
    "review.mistakes": ("Common mistakes", "Erreurs communes"),
    "review.settings": ("Points and deadline", "Barème et date limite"),
    "review.class_page": ("Class page", "Page de la classe"),
    "review.saved": ("Saved.", "Enregistré."),
    "review.save": ("Save", "Enregistrer"),
    "review.busy": ("One moment…", "Un instant…"),
    "review.offline": (
        "Not saved: is grader review still running?",
        "Non enregistré : grader review est-il toujours lancé ?",
    ),
    "review.gone": (
        "The run has changed since this page was shown. Go back to the review's first page.",
        "La correction a changé depuis l'affichage de cette page. Revenez à l'accueil de la "
        "relecture.",
    ),
    "review.where": (
        "What you enter is kept in `{file}`. To hand marks back: `grader export {run} --to xlsx`",
        "Vos saisies sont gardées dans `{file}`. Pour rendre les notes : "
        "`grader export {run} --to xlsx`",
    ),
    "review.to_mark": ("To mark by hand", "À noter à la main"),
    "review.left": ("{count} left", "reste {count}"),
    "review.done": ("done", "terminé"),
    "review.nothing": ("Nothing waits for you here.", "Rien ne vous attend ici."),
    "review.settle": ("Settle them", "Les attribuer"),
    "review.regrade": ("Grade the class again", "Recorriger la classe"),
    "review.not_regraded": (
        "Your choices are saved, but grading again did not end well. {detail}",
        "Vos choix sont enregistrés, mais la nouvelle correction n'a pas abouti. {detail}",
    ),
    "review.points": ("Points / {most}", "Points / {most}"),
    "review.comment": ("Comment", "Commentaire"),
    "review.reason": ("Reason, shown to the student", "Motif, montré à l'élève"),
    "review.needs_reason": (
        "Not saved yet: give a reason for these points.",
        "Pas encore enregistré : donnez un motif pour ces points.",
    ),
    "review.outdated": (
        "The work has changed since you entered this. Save again to confirm it.",
        "Le travail a changé depuis cette saisie. Enregistrez à nouveau pour la confirmer.",
    ),
    "review.keys": (
        "Type the points, `Tab` for a comment, `Enter` for the next copy. `↑` and `↓` move "
        "between copies. `Alt`+`1` to `9` reuses a comment and its points.",
        "Tapez les points, `Tab` pour commenter, `Entrée` pour la copie suivante. `↑` et `↓` "
        "changent de copie. `Alt`+`1` à `9` reprend un commentaire et ses points.",
    ),
    "review.reusable": ("Comments to reuse", "Commentaires à reprendre"),
    "review.whole_copy": ("The whole copy", "Toute la copie"),
    "review.previous": ("Previous page", "Page précédente"),
    "review.next": ("Next page", "Page suivante"),
    "review.next_check": ("Next to mark:", "À noter ensuite :"),
    "review.back": ("Back to the class", "Retour à la classe"),
    "review.by_hand": ("marked by you", "noté par vous"),
    "review.no_marker": (
        "No marker points to the answer: look for it in the copy.",
        "Aucun repère n'indique la réponse : cherchez-la dans la copie.",
    ),
    "review.waived": (
        "Never run, since it needs `{checks}`, which failed and which you dropped or overruled.",
        "Jamais lancé : son prérequis `{checks}` a échoué, puis vous l'avez retiré ou accordé.",
    ),
    "review.blocker": ("How `{check}` failed", "L'échec de `{check}`"),
    "review.reweighted": (
        "This check now counts for {worth}: the points below are scaled to that.",
        "Ce test compte maintenant pour {worth} : les points ci-dessous y sont ramenés.",
    ),
    "review.dropped": (
        "You have dropped this check: its points do not count.",
        "Vous avez retiré ce test : ses points ne comptent pas.",
    ),
    "review.rest": ("All the others at once", "Toutes les autres d'un coup"),
    "review.rest_note": (
        "For each copy on this page that still waits for you.",
        "Pour chaque copie de cette page qui vous attend encore.",
    ),
    "review.give_all": ("Give to them all", "Donner à toutes"),
    "review.their_page": ("The student's page", "La page de l'élève"),
    "review.partners": (
        "What you enter here also holds for: {names}.",
        "Ce que vous saisissez ici vaut aussi pour : {names}.",
    ),
    "review.which_file": ("Several files were handed in", "Plusieurs fichiers ont été rendus"),
    "review.file": ("The file that counts", "Le fichier qui compte"),
    "review.automatic": ("(no choice made)", "(aucun choix)"),
    "review.choose": ("Choose and grade again", "Choisir et recorriger"),
    "review.overall": ("Overall comment", "Appréciation"),
    "review.extension": ("Extension until", "Délai accordé jusqu'au"),
    "review.handed_in": ("Handed in on", "Rendu le"),
    "review.date": ("YYYY-MM-DD HH:MM", "JJ/MM/AAAA HH:MM"),
    "review.whole_mark": ("Replace the whole mark", "Remplacer toute la note"),
    "review.override": ("Give points by hand", "Donner les points à la main"),
    "review.owners_note": (
        "A copy goes to a student only when its name leaves no doubt. Name its author, and a "
        "partner if it is a pair's.",
        "Une copie n'est attribuée que si son nom ne laisse aucun doute. Désignez son auteur, et "
        "son binôme s'il y en a un.",
    ),
    "review.free": ("Students without a copy: {names}", "Élèves sans copie : {names}"),
    "review.maybe": ("Perhaps:", "Peut-être :"),
    "review.partner": ("With", "Avec"),
    "review.set_aside": ("Set aside", "Mettre de côté"),
    "review.aside": ("set aside", "mise de côté"),
    "review.undo": ("Undo my choice", "Annuler mon choix"),
    "review.settled": ("Settled copies", "Copies attribuées"),
    "review.needs_owner": ("Give a name.", "Indiquez un nom."),
    "review.has_copy": (
        "{name} already has the copy `{copy}`. Set that one aside first.",
        "{name} a déjà la copie `{copy}`. Mettez d'abord celle-là de côté.",
    ),
    "review.mistakes_note": (
        "A comment appears on the page of each student who made that mistake.",
        "Un commentaire apparaît sur la page de chaque élève qui a fait cette erreur.",
    ),
    "review.group_comment": ("Comment for all of them", "Commentaire pour tout le groupe"),
    "review.deadline": ("Deadline", "Date limite"),
    "review.late": ("Off per day late (2, or 10%)", "Par jour de retard (2, ou 10 %)"),
    "review.rounding": ("Round to", "Arrondir à"),
    "review.git_note": (
        "A deadline also decides which commit counts: after changing it, grade the class again.",
        "La date limite décide aussi du commit qui compte : après l'avoir changée, recorrigez la "
        "classe.",
    ),
    "review.gate": ("prerequisite", "prérequis"),
    "review.gate_note": (
        "Where a prerequisite failed, the checks that need it were never run. If you drop it, "
        "they are yours to mark on those copies.",
        "Là où un prérequis a échoué, les tests qui en dépendent n'ont pas été lancés. Si vous le "
        "retirez, ce sera à vous de les noter sur ces copies.",
    ),
    "review.weights": ("Points of each check", "Points de chaque test"),
    "review.weights_note": (
        "A number changes the check's worth for everyone, and 0 drops it. An empty box keeps the "
        "exercise's own.",
        "Un nombre change la valeur du test pour tous, et 0 le retire. Une case vide garde celle "
        "de l'exercice.",
    ),
}
