"""What class lists, repositories and exports say."""

from grader.locale import review

CATALOGUE: dict[str, tuple[str, str]] = {
    **review.CATALOGUE,
    "help.class_list": (
        "The class list: CSV, xlsx or ods. Remembered, like the next options; `none` removes one.",
        "La liste de la classe : CSV, xlsx ou ods. Mémorisée, comme les options suivantes ; "
        "`aucun` en retire une.",
    ),
    "help.deadline": (
        'The deadline, such as "2026-10-12 18:00".',
        'La date limite, par exemple "12/10/2026 18h".',
    ),
    "help.late": (
        "What each day of lateness takes off: points, or a share of the full mark.",
        "Ce que retire chaque jour de retard : des points, ou une part de la note maximale.",
    ),
    "help.extension": (
        "A later deadline for one student. May be repeated.",
        "Un délai accordé à un élève. Peut être répété.",
    ),
    "help.student_commit": (
        "The commit to grade for one student. May be repeated.",
        "Le commit à corriger pour un élève. Peut être répété.",
    ),
    "help.file_dates": (
        "Judge lateness on the dates of files, although copying or unzipping can reset them.",
        "Juger le retard sur la date des fichiers, bien qu'une copie ou une décompression puisse "
        "la changer.",
    ),
    "help.out_of": ("Bring marks to this scale.", "Ramener les notes à ce barème."),
    "help.round": (
        "Round marks to this step, such as 0.5.",
        "Arrondir les notes à ce pas, par exemple 0,5.",
    ),
    "help.answers_released": (
        "Show students the answers of hidden checks, even those that are enough to pass them.",
        "Montrer aux élèves les réponses des tests cachés, même si elles suffisent à réussir.",
    ),
    "help.withhold": (
        "Keep the failing cases of hidden checks out of the feedback.",
        "Ne pas montrer aux élèves les cas qui font échouer les tests cachés.",
    ),
    "help.export": (
        "Write a run's marks and feedback for a spreadsheet, a platform or a printer.",
        "Écrire les notes et les retours pour un tableur, une plateforme ou une imprimante.",
    ),
    "help.to": ("What to write. May be repeated.", "Quoi écrire. Peut être répété."),
    "help.export_out": (
        "Where to write. Default: RUN/export.",
        "Où écrire. Par défaut : RUN/export.",
    ),
    "help.worksheet": (
        "Moodle's grading worksheet, or Canvas's gradebook, as downloaded.",
        "Le formulaire d'évaluation de Moodle, ou le carnet de notes de Canvas, tel que "
        "téléchargé.",
    ),
    "help.column": ("The assignment's name in Canvas.", "Le nom du devoir dans Canvas."),
    "help.missing": (
        "What to write for missing work, such as N.Rdu or 0. Default: nothing.",
        "Quoi écrire pour un travail non rendu, par exemple N.Rdu ou 0. Par défaut : rien.",
    ),
    "teacher.out_is_class": (
        "Results written in `{path}` would mix with the copies. Give `--out` another folder.",
        "Des résultats écrits dans `{path}` se mêleraient aux copies. Choisissez un autre dossier "
        "avec `--out`.",
    ),
    "teacher.bad_date": (
        "`{text}` is not a date that can be read in only one way. Write it as `2026-10-12 18:00`.",
        "`{text}` n'est pas une date lisible. Écrivez-la comme `12/10/2026 18:00`.",
    ),
    "teacher.bad_number": (
        "`{text}` is not a number from {low} to {high}.",
        "`{text}` n'est pas un nombre entre {low} et {high}.",
    ),
    "teacher.no_equals": (
        "`{option}` takes a name, `=` and a value, all within quotes; not `{text}`.",
        "`{option}` attend un nom, `=` et une valeur, le tout entre guillemets ; pas `{text}`.",
    ),
    "teacher.no_student": (
        "`{name}` is not the name of exactly one student. The closest: {close}.",
        "`{name}` ne désigne pas un élève et un seul. Les plus proches : {close}.",
    ),
    "list.unreadable": (
        "`{path}` cannot be read as a table. Save it as CSV, xlsx or ods, under 20 MB.",
        "`{path}` n'est pas un tableau lisible. Enregistrez-le en CSV, xlsx ou ods, de moins de "
        "20 Mo.",
    ),
    "list.no_names": (
        "No name was found in `{path}`. Head their column `Student`, or use `Last name` and "
        "`First name`.",
        "Aucun nom n'a été trouvé dans `{path}`. Intitulez leur colonne `Élève`, ou utilisez "
        "`Nom` et `Prénom`.",
    ),
    "list.gone": (
        "The class list `{path}` is not there. Give its place with `--class-list`, or do without "
        "with `--class-list none`.",
        "La liste de classe `{path}` est introuvable. Indiquez son emplacement avec "
        "`--class-list`, ou passez-vous-en avec `--class-list aucun`.",
    ),
    "list.outsider": (
        "This name is not in the class list.",
        "Ce nom n'est pas dans la liste de la classe.",
    ),
    "class.unsettled": (
        "Copies whose owner you have yet to name: {names}.",
        "Copies dont il vous reste à désigner l'auteur : {names}.",
    ),
    "class.unmatched": (
        "Students without a copy, who may have written one of those: {names}.",
        "Élèves sans copie, qui peuvent être l'auteur de l'une d'elles : {names}.",
    ),
    "entries.outdated": (
        "The work has changed since you marked it or commented on it. These marks are not final "
        "until you confirm your entries: {names}.",
        "Le travail a changé depuis que vous l'avez noté ou commenté. Ces notes ne seront "
        "définitives qu'une fois vos saisies confirmées : {names}.",
    ),
    "entries.may_inherit": (
        "Those entries may be about work that came in since. These marks are not final until you "
        "attach or discard them: {names}.",
        "Ces saisies concernent peut-être un travail arrivé depuis. Ces notes ne seront "
        "définitives qu'une fois les saisies rattachées ou abandonnées : {names}.",
    ),
    "entries.no_check": (
        "`teacher.json` holds entries for `{check}`, which is no check of the exercise. These "
        "marks are not final until you attach or discard them: {names}.",
        "`teacher.json` contient des saisies pour `{check}`, qui n'est pas un test de l'exercice. "
        "Ces notes ne seront définitives qu'une fois les saisies rattachées ou abandonnées : "
        "{names}.",
    ),
    "entries.no_file": (
        "`teacher.json` chooses `{file}` for {name}, who handed in no such file. That mark is not "
        "final until you choose again.",
        "`teacher.json` retient `{file}` pour {name}, qui n'a pas rendu ce fichier. Cette note ne "
        "sera définitive qu'après un nouveau choix.",
    ),
    "entries.too_many": (
        "`teacher.json` gives more points for `{check}` than it is worth. These marks are not "
        "final until you correct that: {names}.",
        "`teacher.json` donne pour `{check}` plus de points que le maximum. Ces notes ne seront "
        "définitives qu'après correction : {names}.",
    ),
    "entries.weight_no_check": (
        "`teacher.json` changes the points of `{check}`, which is no check of the exercise. The "
        "marks are not final until you attach or discard that change.",
        "`teacher.json` change les points de `{check}`, qui n'est pas un test de l'exercice. Les "
        "notes ne seront définitives qu'une fois ce changement rattaché ou abandonné.",
    ),
    "entries.weight_changed": (
        "The exercise has changed the points of `{check}` since you set your own in "
        "`teacher.json`. The marks are not final until you confirm yours, or remove them.",
        "L'exercice a changé les points de `{check}` depuis que vous avez fixé les vôtres dans "
        "`teacher.json`. Les notes ne seront définitives qu'une fois les vôtres confirmés ou "
        "retirés.",
    ),
    "class.strays": (
        "`teacher.json` holds entries under names that are not in this run. They are kept, and "
        "not counted: {names}.",
        "`teacher.json` contient des saisies sous des noms absents de cette correction. Elles "
        "sont gardées, sans compter : {names}.",
    ),
    "class.no_deadline": (
        "There is a late penalty but no deadline.",
        "Il y a une pénalité de retard, mais pas de date limite.",
    ),
    "class.file_dates": (
        "Files dated after the deadline: {names}. Copying or unzipping can reset such dates, so "
        "no point was taken off. `--file-dates` trusts them.",
        "Fichiers datés d'après la date limite : {names}. Une copie ou une décompression peut "
        "changer ces dates : aucun point n'a été retiré. `--file-dates` s'y fie.",
    ),
    "class.late": ("Days late: {days}.", "Jours de retard : {days}."),
    "git.absent": (
        "Git is not installed, and is needed to fetch repositories.",
        "Git n'est pas installé, et il le faut pour récupérer des dépôts.",
    ),
    "git.no_addresses": (
        "`{path}` lists no repository. CLASS is a folder, a zip, or a list of Git addresses; a "
        "list of names goes after `--class-list`.",
        "`{path}` ne cite aucun dépôt. CLASS est un dossier, un zip, ou une liste d'adresses "
        "Git ; une liste de noms se donne après `--class-list`.",
    ),
    "git.twice": (
        "Two lines of `{path}` are for `{name}`. Put a different name before each address.",
        "Deux lignes de `{path}` sont pour `{name}`. Mettez un nom différent devant chaque "
        "adresse.",
    ),
    "git.no_address": (
        "This line of the list holds no repository's address.",
        "Cette ligne de la liste ne contient l'adresse d'aucun dépôt.",
    ),
    "git.not_cloned": (
        "The repository could not be fetched or read. Check its address, and that you may read it.",
        "Le dépôt n'a pas pu être récupéré ou lu. Vérifiez son adresse, et votre droit de le lire.",
    ),
    "git.no_commit": (
        "Commit `{commit}` could not be read in this repository.",
        "Le commit `{commit}` n'a pas pu être lu dans ce dépôt.",
    ),
    "git.history_unread": (
        "The history could not be read, so the folder was graded as it is, whatever the deadline.",
        "L'historique n'a pas pu être lu : le dossier a été corrigé tel quel, sans tenir compte "
        "de la date limite.",
    ),
    "git.folder_graded": (
        "The folder's code differs from its last commit. The folder was graded.",
        "Le code du dossier diffère de son dernier commit. C'est le dossier qui a été corrigé.",
    ),
    "git.uncommitted": (
        "The folder holds code that was never committed, and was not graded.",
        "Le dossier contient du code absent de tout commit, qui n'a pas été corrigé.",
    ),
    "git.later": (
        "Commits after the deadline, not graded: {count}.",
        "Commits postérieurs à la date limite, non corrigés : {count}.",
    ),
    "export.written": ("Written: {path}", "Écrit : {path}"),
    "export.waiting": (
        "No mark is exported while points wait for you in `grader review`: {names}.",
        "Aucune note n'est exportée tant que des points vous attendent dans `grader review` : "
        "{names}.",
    ),
    "export.unplaced": (
        "Left out, since no single row of the list is theirs: {names}.",
        "Laissés de côté, faute d'une ligne de la liste qui soit la leur : {names}.",
    ),
    "export.no_number": (
        "Left out, since the download does not give their own number; use `--worksheet`: {names}.",
        "Laissés de côté, car le téléchargement ne donne pas leur propre numéro ; utilisez "
        "`--worksheet` : {names}.",
    ),
    "export.missing_unsure": (
        "Before using `--missing`, say in `grader review` whose copies these are: {names}.",
        "Avant d'utiliser `--missing`, dites dans `grader review` à qui sont ces copies : {names}.",
    ),
    "export.nobody": (
        "Every copy of this run is set aside: there is nothing to export.",
        "Toutes les copies sont mises de côté : il n'y a rien à exporter.",
    ),
    "export.needs_list": (
        "A column to paste needs the class's order. Run `grader grade` again with `--class-list`.",
        "Une colonne à coller demande l'ordre de la classe. Relancez `grader grade` avec "
        "`--class-list`.",
    ),
    "export.needs_moodle": (
        "These copies do not come from Moodle: give its grading worksheet with `--worksheet`.",
        "Ces copies ne viennent pas de Moodle : donnez son formulaire d'évaluation avec "
        "`--worksheet`.",
    ),
    "export.needs_canvas": (
        "These copies do not come from Canvas: give its gradebook with `--worksheet`.",
        "Ces copies ne viennent pas de Canvas : donnez son carnet de notes avec `--worksheet`.",
    ),
    "export.not_moodle": (
        "`{path}` is not a Moodle grading worksheet in English or French: it needs the columns "
        "`Identifier`, `Grade` and `Last modified (grade)`.",
        "`{path}` n'est pas un formulaire d'évaluation Moodle en français ou en anglais : il faut "
        "les colonnes `Identifiant`, `Note` et `Dernière modification (note)`.",
    ),
    "export.not_canvas": (
        "`{path}` is not a Canvas gradebook: it needs the columns `Student`, `ID` and `Section`.",
        "`{path}` n'est pas un carnet de notes Canvas : il faut les colonnes `Student`, `ID` et "
        "`Section`.",
    ),
    "export.scale": (
        "This assignment is marked on a scale of words. Set it to points in Moodle, and download "
        "the worksheet again.",
        "Ce devoir est noté avec un barème de mots. Passez-le en points dans Moodle, et "
        "téléchargez à nouveau le formulaire.",
    ),
    "export.no_column": (
        "`{name}` is not exactly one assignment of the gradebook. `--column` takes one of: "
        "{columns}.",
        "`{name}` ne désigne pas un seul devoir du carnet de notes. `--column` attend l'un de "
        "ceux-ci : {columns}.",
    ),
    "export.moodle_next": (
        "In Moodle, upload the worksheet first, ticking the box that allows newer records to be "
        "overwritten. Then upload the zip as feedback files.",
        "Dans Moodle, déposez d'abord le formulaire, en cochant la case qui permet d'écraser les "
        "enregistrements plus récents. Déposez ensuite le zip comme fichiers de feedback.",
    ),
    "export.moodle_no_sheet": (
        "For the marks, give Moodle's grading worksheet with `--worksheet`. For a team "
        "assignment, do so before uploading this zip: Moodle could take a team's number for a "
        "student's.",
        "Pour les notes, donnez le formulaire d'évaluation de Moodle avec `--worksheet`. Pour un "
        "devoir en groupe, faites-le avant de déposer ce zip : Moodle pourrait prendre le numéro "
        "d'un groupe pour celui d'un élève.",
    ),
    "export.canvas_next": (
        "Import it in Canvas's gradebook. The marks go to `{column}`; `--column` changes that.",
        "Importez-le dans le carnet de notes de Canvas. Les notes vont dans `{column}` ; "
        "`--column` permet d'en changer.",
    ),
    "export.reread": (
        "The class's names and e-mail addresses are masked. Read it before sharing it: a nickname "
        "or a personal remark would remain.",
        "Les noms de la classe et les adresses électroniques sont masqués. Relisez avant de "
        "partager : un surnom ou une remarque personnelle resterait.",
    ),
}
