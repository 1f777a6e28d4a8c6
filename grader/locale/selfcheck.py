"""What packs say, to the teacher who writes one and to the student who runs it."""

CATALOGUE: dict[str, tuple[str, str]] = {
    "help.pack": (
        "Write the students' folder, with its self-check.",
        "Écrire le dossier des élèves, avec son autocorrection.",
    ),
    "help.watch": ("Check again after each save.", "Revérifier à chaque enregistrement."),
    "help.web": (
        "Add a page that checks a file in the browser.",
        "Ajouter une page qui vérifie un fichier dans le navigateur.",
    ),
    "help.pyodide": (
        "Add the page, with a copy of this Pyodide folder, so that it calls no other site.",
        "Ajouter la page, avec une copie de ce dossier Pyodide : elle n'appelle aucun autre site.",
    ),
    "pack.written": ("Written in {path}: {names}", "Écrit dans {path} : {names}"),
    "pack.checks": (
        "Checks in the pack: {count} of {total}. Drawn cases differ from yours; examples do not.",
        "Tests dans le pack : {count} sur {total}. Les cas tirés au hasard diffèrent des vôtres, "
        "mais pas les exemples.",
    ),
    "pack.hidden": ("Left out, as hidden: {names}", "Retirés, car cachés : {names}"),
    "pack.by_hand": (
        "Left out, as they could give away an answer to be found by hand: {names}",
        "Retirés, car ils pourraient révéler une réponse à trouver à la main : {names}",
    ),
    "pack.same_file": (
        "Left out, as their test file also holds a check that is left out: {names}",
        "Retirés, car leur fichier de tests contient aussi un test retiré : {names}",
    ),
    "pack.helpers": (
        "Students can read this code from `helpers`: {names}. If some of it gives a solution "
        "away, put `hidden: true` on the checks that use it.",
        "Les élèves peuvent lire ce code de `helpers` : {names}. S'il révèle une solution, "
        "mettez `hidden: true` sur les tests qui l'utilisent.",
    ),
    "pack.setup": (
        "Students can read this code from `setup`: {names}",
        "Les élèves peuvent lire ce code de `setup` : {names}",
    ),
    "pack.tests": (
        "Students can read the whole of these test files: {names}",
        "Les élèves peuvent lire en entier ces fichiers de tests : {names}",
    ),
    "pack.libraries": (
        "Some checks run only where these are installed: {names}",
        "Certains tests ne tournent que là où ceci est installé : {names}",
    ),
    "pack.kept": (
        "`{names}` is not the starter, and was left as it is. Look at it before sharing the "
        "folder.",
        "`{names}` n'est pas le fichier de départ, et a été laissé tel quel. Regardez-le avant de "
        "partager le dossier.",
    ),
    "pack.nothing_public": (
        "No automatic check can go into a pack: each is hidden, or would give an answer away.",
        "Aucun test automatique ne peut aller dans un pack : chacun est caché, ou révélerait une "
        "réponse.",
    ),
    "pack.name_taken": (
        "A pack needs the name `{file}` for itself. Rename that file of the exercise.",
        "Un pack a besoin du nom `{file}`. Renommez ce fichier de l'exercice.",
    ),
    "pack.not_pyodide": (
        "`{path}` is not a Pyodide folder: it lacks `{file}`.",
        "`{path}` n'est pas un dossier Pyodide : il y manque `{file}`.",
    ),
    "pack.damaged": (
        "`{file}` is damaged, or is not a pack. Download it again.",
        "`{file}` est abîmé, ou n'est pas un pack. Il faut le télécharger de nouveau.",
    ),
    "pack.statement_name": ("statement", "enonce"),
    "launcher.about": (
        "Save your work, then run this file to check it. There is nothing to change here.\n\n"
        "In a notebook:  `from selfcheck import check; check()`\n",
        "Enregistre ton travail, puis exécute ce fichier pour le vérifier. Rien n'est à modifier "
        "ici.\n\nDans un notebook :  `from selfcheck import check; check()`\n",
    ),
    "launcher.no_pack": (
        "`check.pyz` must be beside this file. If they came in a zip, extract all of it first.",
        "`check.pyz` doit être à côté de ce fichier. S'ils sont dans un zip, extrais d'abord tout.",
    ),
    "launcher.old_python": (
        "This Python is too old: the check needs 3.10 or later, which Thonny 4 has.",
        "Ce Python est trop ancien : il faut au moins la version 3.10, celle de Thonny 4.",
    ),
    "self.help": (
        "`python check.pyz [{file}] [--tasks A,B] [--watch] [--lang fr|en] [--ci DIR]`\n\n"
        "  `--tasks A,B`  Check only these tasks.\n"
        "  `--watch    `  Check again after each save.\n"
        "  `--lang     `  The language of messages.\n"
        "  `--ci DIR   `  Also write reports there, for GitHub, GitLab or Forgejo.",
        "`python check.pyz [{file}] [--tasks A,B] [--watch] [--lang fr|en] [--ci DOSSIER]`\n\n"
        "  `--tasks A,B `  Ne vérifier que ces questions.\n"
        "  `--watch     `  Revérifier à chaque enregistrement.\n"
        "  `--lang      `  La langue des messages.\n"
        "  `--ci DOSSIER`  Y écrire aussi des rapports, pour GitHub, GitLab ou Forgejo.",
    ),
    "self.bad_usage": (
        "This command is not understood. Put quotes around a name that holds a space, or see "
        "`python check.pyz --help`.",
        "Cette commande est incomprise. Mets entre guillemets un nom qui contient une espace, ou "
        "vois `python check.pyz --help`.",
    ),
    "self.watching": (
        "Checked at {time}. Save to check again; Ctrl-C stops.",
        "Vérifié à {time}. Enregistre pour revérifier ; Ctrl-C pour arrêter.",
    ),
    "self.no_work": (
        "There is nothing to check. Write your work in `{file}`.",
        "Il n'y a rien à vérifier. Écris ton travail dans `{file}`.",
    ),
    "self.lacks_library": (
        "Some checks were not run, because this Python lacks `{names}`.",
        "Certains tests n'ont pas été lancés, car il manque `{names}` à ce Python.",
    ),
    "self.needs_library": (
        "This exercise needs `{names}`, which this Python lacks. In Thonny, see Tools > Manage "
        "packages. In an online notebook, import it in a cell first.",
        "Il manque à ce Python, pour cet exercice : `{names}`. Dans Thonny, vois Outils > Gérer "
        "les paquets. Dans un notebook en ligne, fais d'abord l'import dans une cellule.",
    ),
    "self.not_in_pack": (
        "Only your teacher can check `{name}`.",
        "Seul ton professeur peut vérifier `{name}`.",
    ),
    "self.system": (
        "`{path}` could not be read or written: {detail}",
        "Impossible de lire ou d'écrire `{path}` : {detail}",
    ),
    "self.bug": (
        "The check itself failed, which is not your fault. Show this to your teacher: `{detail}`",
        "La vérification a échoué, et ce n'est pas ta faute. Montre ceci à ton professeur : "
        "`{detail}`",
    ),
    "self.notebook": ("Your notebook", "Ton notebook"),
    "self.unpacked": ("Files ready to use: {names}", "Fichiers prêts à servir : {names}"),
    "web.heading": ("Check your work", "Vérifie ton travail"),
    "web.drop": (
        "Drop `{file}` or your notebook here, or click to choose it.",
        "Dépose ici `{file}` ou ton notebook, ou clique pour le choisir.",
    ),
    "web.private": (
        "It is checked in this browser, and sent nowhere.",
        "Il est vérifié dans ce navigateur, et n'est envoyé nulle part.",
    ),
    "web.task": ("Task", "Question"),
    "web.all_tasks": ("All", "Toutes"),
    "web.report": ("Your report", "Ton rapport"),
    "web.files": ("The exercise's files", "Les fichiers de l'exercice"),
    "web.loading": ("Python is loading…", "Python se charge…"),
    "web.ready": ("Ready.", "Prêt."),
    "web.checking": ("Checking…", "Vérification…"),
    "web.done": (
        "Checked. After a change, save your file and drop it again.",
        "Vérifié. Après une modification, enregistre ton fichier et dépose-le de nouveau.",
    ),
    "web.too_long": (
        "Your code ran for a minute without ending. Choose one task at a time to find which.",
        "Ton code a tourné une minute sans finir. Choisis une question à la fois pour trouver "
        "laquelle.",
    ),
    "web.crashed": (
        "Python stopped while running your code. Choose one task at a time to find which.",
        "Python s'est arrêté en exécutant ton code. Choisis une question à la fois pour trouver "
        "laquelle.",
    ),
    "web.no_python": (
        "Python could not be loaded. Check your connection, then reload the page.",
        "Python n'a pas pu être chargé. Vérifie ta connexion, puis recharge la page.",
    ),
    "web.unreadable": (
        "That could not be read. Drop the file itself, not its folder.",
        "Lecture impossible. Dépose le fichier lui-même, et non son dossier.",
    ),
    "web.no_script": ("This page needs JavaScript.", "Cette page a besoin de JavaScript."),
}
