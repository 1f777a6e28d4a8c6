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
        "between copies. `Alt`+`1` to `9` (`Ctrl` on a Mac) reuses a comment and its points.",
        "Tapez les points, `Tab` pour commenter, `Entrée` pour la copie suivante. `↑` et `↓` "
        "changent de copie. `Alt`+`1` à `9` (`Ctrl` sur Mac) reprend un commentaire et ses points.",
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
    "review.which_one": (
        "Not saved: several students are called {name}. Which one: {names}?",
        "Non enregistré : plusieurs élèves s'appellent {name}. Lequel : {names} ?",
    ),
    "review.not_listed": (
        "Not saved: {name} is not in the class list (closest: {close}). For someone from outside "
        "the class, tick the box.",
        "Non enregistré : {name} n'est pas dans la liste de la classe (noms proches : {close}). "
        "Pour quelqu'un d'extérieur à la classe, cochez la case.",
    ),
    "review.outsider": ("Someone who is not in the class list", "Quelqu'un hors de la liste"),
    "review.alone": ("{name} alone", "{name} sans binôme"),
    "review.instead": ("{name}, in place of `{copy}`", "{name}, à la place de `{copy}`"),
    "review.forgotten": (
        "Perhaps also by {names}, who would otherwise have handed in nothing.",
        "Peut-être aussi de {names}, qui sinon n'aurait rien rendu.",
    ),
    "review.add_partner": ("Add {names}", "Ajouter {names}"),
    "review.rival": ("Seems to be by the same student:", "Semble être du même élève :"),
    "review.dated": ("handed in on {date}", "rendue le {date}"),
    "review.file_dated": ("files dated {date}", "fichiers datés du {date}"),
    "review.undated": ("no date", "sans date"),
    "review.with_entries": ("with your entries", "avec vos saisies"),
    "review.stale": (
        "Not saved: this was changed elsewhere since the page was shown. It now says: {values}",
        "Non enregistré : cette saisie a été modifiée ailleurs depuis l'affichage de la page. "
        "Elle vaut maintenant : {values}",
    ),
    "review.stale_shown": (
        "Nothing was changed: this had been filled in elsewhere, and is now shown as it stands.",
        "Rien n'a été modifié : cette saisie avait changé ailleurs, la voici à jour.",
    ),
    "review.stale_page": (
        "Not saved: this was changed elsewhere since the page was shown. Reload the page.",
        "Non enregistré : ceci a changé ailleurs depuis l'affichage de la page. Rechargez-la.",
    ),
    "review.keep_mine": ("Replace it with mine", "La remplacer par la mienne"),
    "review.keep_theirs": ("Keep it", "La garder"),
    "review.entries": ("To confirm", "À confirmer"),
    "review.history": ("History", "Historique"),
    "entries.see": ("See them", "Les voir"),
    "entries.note": (
        "These entries are kept, but the work or the exercise has changed under them. The marks "
        "that they bear on are not final until you settle them.",
        "Ces saisies sont gardées, mais le travail ou l'exercice a changé depuis. Les notes "
        "concernées ne sont pas définitives tant que vous n'avez pas tranché.",
    ),
    "entries.holds": (
        "An entry that no longer fits holds this mark open:",
        "Une saisie qui ne correspond plus laisse cette note en attente :",
    ),
    "entries.gone_check": (
        "The exercise has no check `{check}`",
        "L'exercice n'a pas de test `{check}`",
    ),
    "entries.gone_student": ("No student is called {name}", "Aucun élève ne s'appelle {name}"),
    "entries.attach_to": ("Attach to", "Rattacher à"),
    "entries.attach": ("Attach", "Rattacher"),
    "entries.discard": ("Discard", "Abandonner"),
    "entries.choose": ("Choose where they go.", "Choisissez où les rattacher."),
    "entries.taken": (
        "Not attached: you have entered something else there. Clear that, or discard these.",
        "Non rattaché : vous y avez déjà saisi autre chose. Effacez-le, ou abandonnez ces saisies.",
    ),
    "entries.other_work": (
        "Entered on earlier work, or on another file:",
        "Saisi sur un travail antérieur, ou sur un autre fichier :",
    ),
    "entries.confirm": ("My entries still hold", "Mes saisies restent valables"),
    "entries.confirm_weight": (
        "The exercise now gives it {points}: keep my number",
        "L'exercice lui donne maintenant {points} : garder mon nombre",
    ),
    "entries.too_many_here": (
        "These are more points than it is worth. Correct them.",
        "C'est plus que le maximum. Corrigez ces points.",
    ),
    "history.note": (
        "Every change, the latest first. Undoing one is a change too.",
        "Toutes les modifications, la plus récente en premier. Une annulation en est une aussi.",
    ),
    "history.empty": ("Nothing was changed yet.", "Rien n'a encore été modifié."),
    "history.undo": ("Undo", "Annuler"),
    "history.by_grade": ("when grading", "à la correction"),
    "history.changed_since": (
        "Not undone: it was changed again since. Undo the later change first.",
        "Non annulé : cela a de nouveau changé depuis. Annulez d'abord la modification suivante.",
    ),
    "history.confirmed": ("confirmed", "confirmé"),
    "history.removed": ("removed", "retiré"),
    "history.yes": ("yes", "oui"),
    "history.no": ("no", "non"),
    "history.mark": ("Whole mark", "Note entière"),
    "history.commit": ("Commit", "Commit"),
    "history.left_out": ("Left out of a comment on", "Hors du commentaire sur"),
    "history.owners": ("Author of {copy}", "Auteur de {copy}"),
    "history.class_list": ("Class list", "Liste de la classe"),
    "history.late": ("Off per day late", "Retrait par jour de retard"),
    "history.percent": ("Penalty in percent", "Retrait en pourcentage"),
    "history.file_dates": ("Dates of files count", "Les dates des fichiers comptent"),
    "history.withhold": ("Hidden cases withheld", "Cas cachés non montrés"),
    "history.answers_released": ("Answers released", "Réponses dévoilées"),
    "history.weight": ("Points of a check", "Points d'un test"),
    "history.group": ("Comment on a common mistake", "Commentaire d'une erreur commune"),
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
