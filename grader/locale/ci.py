"""What `grader ci`, its jobs and the pytest plugin say."""

CATALOGUE = {
    "help.ci": (
        "Write the files that check or grade on every push.",
        "Écrire les fichiers qui vérifient ou corrigent à chaque push.",
    ),
    "help.ci_for": ("The platform. Default: github.", "La plateforme. Par défaut : github."),
    "help.ci_teacher": (
        "For your private repository, which grades the class. Default: for a student's.",
        "Pour votre dépôt privé, qui corrige la classe. Par défaut : pour celui d'un élève.",
    ),
    "help.ci_class": (
        "In your repository, a class folder or a list of repositories. Default: students.",
        "Dans votre dépôt, un dossier de classe ou une liste de dépôts. Par défaut : students.",
    ),
    "ci.wrote_student": (
        "Wrote `{path}` and the pack. Commit `{folder}` as the students' template: it holds no "
        "solution and no hidden check.",
        "`{path}` et le pack sont écrits. Faites de `{folder}` le dépôt modèle des élèves : il ne "
        "contient ni solution ni test caché.",
    ),
    "ci.wrote_teacher": (
        "Wrote `{path}`, which grades `{work}`. Push `{folder}` to a PRIVATE repository: it holds "
        "your solution.",
        "`{path}` est écrit, et corrige `{work}`. Poussez `{folder}` vers un dépôt PRIVÉ : il "
        "contient votre solution.",
    ),
    "ci.class_outside": (
        "`{path}` must name a folder or a list inside `{folder}`: the job sees nothing else.",
        "`{path}` doit désigner un dossier ou une liste dans `{folder}` : la tâche ne voit rien "
        "d'autre.",
    ),
    "ci.wrote_classroom50": (
        "Both files go in `CLASSROOM/autograders/ASSIGNMENT/`. They run the public checks only.",
        "Placez ces deux fichiers dans `CLASSE/autograders/DEVOIR/`. Ils ne lancent que les tests "
        "publics.",
    ),
    "ci.wrote_gradescope": (
        "Wrote `{path}`. Upload it to Gradescope, and keep it from students: it holds your "
        "solution.",
        "`{path}` est écrit. Déposez-le sur Gradescope, et ne le donnez pas aux élèves : il "
        "contient votre solution.",
    ),
    "ci.classroom50_is_public": (
        "Anyone can read a Classroom 50 autograder, so it cannot hold your solution. Use "
        "`--for github --teacher` to grade the students' repositories.",
        "Un correcteur Classroom 50 est lisible par tous : il ne peut pas contenir votre solution. "
        "Utilisez `--for github --teacher` pour corriger les dépôts des élèves.",
    ),
    "ci.workflow_exists": (
        "`{path}` is your own file, and was left as it is. Choose another folder with `--out`, "
        "then copy the job over.",
        "`{path}` est un fichier à vous, laissé tel quel. Choisissez un autre dossier avec "
        "`--out`, puis recopiez la tâche.",
    ),
    "ci.holds_solution": (
        "`{path}` holds the solution, so it cannot be the students' repository. Choose another "
        "folder with `--out`, or add `--teacher`.",
        "`{path}` contient la solution : ce ne peut pas être le dépôt des élèves. Choisissez un "
        "autre dossier avec `--out`, ou ajoutez `--teacher`.",
    ),
    "ci.not_portable": (
        "`{file}` names a file by an absolute path or through a link, which another machine would "
        "not find. Use paths relative to the spec.",
        "`{file}` désigne un fichier par un chemin absolu ou un lien, qu'une autre machine ne "
        "trouverait pas. Utilisez des chemins relatifs à la spécification.",
    ),
    "ci.step_install": ("Install", "Installer"),
    "ci.step_check": ("Check", "Vérifier"),
    "ci.step_grade": ("Grade", "Corriger"),
    "ci.nothing": ("`{file}` was not handed in.", "`{file}` n'a pas été rendu."),
    "ci.not_cloned": (
        "Not cloned, so without a mark: {names}. Check their addresses, and that the secret "
        "`{token}` may read them.",
        "Non clonés, donc sans note : {names}. Vérifiez leurs adresses, et que le secret "
        "`{token}` permet de les lire.",
    ),
    "ci.not_private": (
        "This repository is not private: others could read your solution and the marks. Nothing "
        "was graded. Make it private.",
        "Ce dépôt n'est pas privé : d'autres pourraient lire votre solution et les notes. Rien "
        "n'a été corrigé. Rendez-le privé.",
    ),
    "ci.no_isolation": (
        "This runner's system cannot keep students' code away from the job's files and secrets, "
        "so nothing was graded. Use Linux 5.13 or later with Landlock, or accept the risk by "
        "setting `GRADER_TRUST_STUDENTS` to 1 in the workflow.",
        "Le système de cette machine ne peut pas tenir le code des élèves à l'écart des fichiers "
        "et des secrets : rien n'a été corrigé. Utilisez Linux 5.13 ou plus avec Landlock, ou "
        "acceptez le risque en fixant `GRADER_TRUST_STUDENTS` à 1 dans le workflow.",
    ),
    "ci.graded": (
        "Students: {count}. Their marks are in the artifact `{artifact}`: open `index.html`.",
        "Élèves : {count}. Leurs notes sont dans l'artefact `{artifact}` : ouvrez `index.html`.",
    ),
}
