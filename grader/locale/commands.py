"""What the command line says."""

CATALOGUE = {
    "help.grader": (
        "Grades Python exercises. EXERCISE is a bundled id, a spec file, or a folder that holds "
        "spec.yaml.",
        "Corrige des exercices Python. EXERCISE est un exercice fourni, un fichier de "
        "spécification, ou un dossier contenant spec.yaml.",
    ),
    "help.demo": ("Grade the sample class.", "Corriger la classe d'exemple."),
    "help.grade": (
        "Grade a class: a folder or a zip.",
        "Corriger une classe : un dossier ou un zip.",
    ),
    "help.check": ("Check one file, in the terminal.", "Vérifier un fichier, dans le terminal."),
    "help.list": ("List the bundled exercises.", "Lister les exercices fournis."),
    "help.doctor": (
        "Try the sandbox, and say what holds.",
        "Essayer le bac à sable, et dire ce qui tient.",
    ),
    "help.help": ("Show this help.", "Afficher cette aide."),
    "help.version": ("Show the version.", "Afficher la version."),
    "help.lang": (
        "The language. Default: the system's.",
        "La langue. Par défaut : celle du système.",
    ),
    "help.out": ("Where to write.", "Où écrire."),
    "help.tasks": (
        "Only these tasks; the mark is rescaled.",
        "Seulement ces questions ; la note est ramenée au barème.",
    ),
    "help.jobs": ("How many cores to use. Default: all.", "Nombre de cœurs. Par défaut : tous."),
    "help.no_html": ("Write no page.", "N'écrire aucune page."),
    "help.no_cache": ("Reuse no earlier result.", "Ne réutiliser aucun résultat antérieur."),
    "help.pattern": (
        'Where each copy lies, such as "Submitted files/{student}/TP/Version {version}".',
        'Où se trouve chaque copie, par exemple "Submitted files/{student}/TP/Version {version}".',
    ),
    "help.cluster": (
        "Grade on this Dask scheduler, such as tls://host:8786.",
        "Corriger sur cet ordonnanceur Dask, par exemple tls://hôte:8786.",
    ),
    "cluster.not_installed": (
        "`--cluster` needs Dask. Install the grader with its `cluster` extra.",
        "`--cluster` a besoin de Dask. Installez le correcteur avec son option `cluster`.",
    ),
    "cluster.unreachable": (
        "No scheduler with a worker answers at `{address}`: {detail}",
        "Aucun ordonnanceur doté d'un nœud ne répond à `{address}` : {detail}",
    ),
    "cluster.different": (
        "Every node must run `{ours}`, as here. One runs `{theirs}`.",
        "Chaque nœud doit avoir `{ours}`, comme ici. L'un d'eux a `{theirs}`.",
    ),
    "help.Usage": ("Usage: ", "Utilisation : "),
    "help.Options": ("Options", "Options"),
    "help.Commands": ("Commands", "Commandes"),
    "usage.see_help": ("See `{command} --help`.", "Voir `{command} --help`."),
    "usage.missing": ("`{name}` is missing.", "Il manque `{name}`."),
    "usage.bad_value": (
        "`{name}` cannot take this value. It takes {expected}.",
        "`{name}` ne peut pas prendre cette valeur. Il attend {expected}.",
    ),
    "usage.unknown": ("`{name}` is not known here.", "`{name}` n'est pas connu ici."),
    "usage.other": (
        "This command is not understood ({detail}). Put quotes around a path that holds spaces.",
        "Cette commande n'est pas comprise ({detail}). Mettez entre guillemets un chemin qui "
        "contient des espaces.",
    ),
    "usage.no_exercise": (
        "`{name}` is neither a spec, nor a folder with a spec.yaml, nor a bundled exercise: {ids}.",
        "`{name}` n'est ni une spécification, ni un dossier avec un spec.yaml, ni un exercice "
        "fourni : {ids}.",
    ),
    "usage.not_a_spec": (
        "`{file}` is not a spec. The exercise comes first, then the work to grade.",
        "`{file}` n'est pas une spécification. L'exercice vient d'abord, puis les copies.",
    ),
    "usage.no_task": (
        "There is no task `{name}`. The tasks are: {ids}.",
        "Il n'y a pas de question `{name}`. Les questions sont : {ids}.",
    ),
    "usage.not_found": ("`{path}` does not exist.", "`{path}` n'existe pas."),
    "usage.one_file": (
        "`{path}` is one student's file. Use `grader check`, or give the class's folder.",
        "`{path}` est le fichier d'un seul élève. Utilisez `grader check`, ou donnez le dossier "
        "de la classe.",
    ),
    "usage.no_students": (
        "`{path}` holds no student's work.",
        "`{path}` ne contient aucune copie.",
    ),
    "usage.no_match": (
        "Nothing in `{path}` matches `{pattern}`.",
        "Rien dans `{path}` ne correspond à `{pattern}`.",
    ),
    "usage.bad_pattern": (
        "A pattern needs `{student}`, once.",
        "Un motif doit contenir `{student}`, une seule fois.",
    ),
    "usage.bad_archive": (
        "`{path}` is not a folder, nor a zip that can be opened. Unpack it, and give the folder.",
        "`{path}` n'est ni un dossier, ni un zip lisible. Décompressez-le, et donnez le dossier.",
    ),
    "usage.big_archive": (
        "`{path}` is past the limit of 2 GB or 200,000 files. Unpack it, and give the folder.",
        "`{path}` dépasse la limite de 2 Go ou 200 000 fichiers. Décompressez-le, et donnez le "
        "dossier.",
    ),
    "usage.out_in_use": (
        "`{path}` holds files that would be written over. Choose another folder with `--out`.",
        "`{path}` contient des fichiers qui seraient écrasés. Choisissez un autre dossier avec "
        "`--out`.",
    ),
    "usage.other_run": (
        "`{path}` holds your marking of `{id}`. Choose another folder with `--out`.",
        "`{path}` contient votre correction de `{id}`. Choisissez un autre dossier avec `--out`.",
    ),
    "usage.copies_gone": (
        "`{path}` lacks copies that this run has graded: {names}. Give the whole class each time, "
        "or choose another folder with `--out`.",
        "Il manque dans `{path}` des copies déjà corrigées : {names}. Donnez toute la classe à "
        "chaque fois, ou choisissez un autre dossier avec `--out`.",
    ),
    "usage.not_a_run": (
        "`{path}` does not hold a whole run. Run `grader grade` with `--out` set to it.",
        "`{path}` ne contient pas une correction complète. Lancez `grader grade` avec ce dossier "
        "pour `--out`.",
    ),
    "usage.system": (
        "`{path}` could not be read or written: {detail}. Earlier results are whole.",
        "Impossible de lire ou d'écrire `{path}` : {detail}. Rien d'antérieur n'est perdu.",
    ),
    "usage.locked": (
        "If a spreadsheet has it open, close it.",
        "S'il est ouvert dans un tableur, fermez-le.",
    ),
    "stored.too_new": (
        "`{file}` was written by a newer grader. Update this one.",
        "`{file}` a été écrit par une version plus récente. Mettez celle-ci à jour.",
    ),
    "stored.repeated": (
        "`{file}` has `{name}` twice in the same place: join the two. It was left as it is.",
        "`{file}` contient deux fois `{name}` au même endroit : réunissez les deux. Il a été "
        "laissé tel quel.",
    ),
    "stored.backup": (
        "{fault} What the grader last saved in it is also in `{file}`.",
        "{fault} Son dernier contenu enregistré se trouve aussi dans `{file}`.",
    ),
    "stored.busy": (
        "Nothing was saved: another program has been writing in `{path}` for too long. Try again.",
        "Rien n'a été enregistré : un autre programme écrit dans `{path}` depuis trop longtemps. "
        "Réessayez.",
    ),
    "stored.stale": (
        "Your entries are saved, but `{file}` could not be rewritten and is out of date. If it "
        "is open in another program, close it.",
        "Vos saisies sont enregistrées, mais `{file}` n'a pas pu être réécrit et n'est pas à "
        "jour. S'il est ouvert dans un autre programme, fermez-le.",
    ),
    "stored.damaged": (
        "`{file}` cannot be understood, at: {where}. It was left as it is.",
        "`{file}` est incompréhensible, à cet endroit : {where}. Il a été laissé tel quel.",
    ),
    "sandbox.no_start": (
        "The sandbox does not start: `{detail}`",
        "Le bac à sable ne démarre pas : `{detail}`",
    ),
    "run.bug": (
        "The grader failed: `{detail}`. Earlier results are whole. GRADER_DEBUG=1 shows where.",
        "Le correcteur a échoué : `{detail}`. Les résultats antérieurs sont intacts. "
        "GRADER_DEBUG=1 montre où.",
    ),
    "run.interrupted": (
        "Stopped. Nothing is lost: you can run the same command again.",
        "Arrêté. Rien n'est perdu : vous pouvez relancer la même commande.",
    ),
    "run.grading": ("Grading", "Correction"),
    "run.waiting": (
        "Marks that wait for you: {count}. `grader review {run}` lets you settle them.",
        "Notes qui vous attendent : {count}. `grader review {run}` permet de les terminer.",
    ),
    "run.faults": (
        "The grader failed on some students, who have no mark: {names}.",
        "Le correcteur a échoué sur des élèves, qui n'ont pas de note : {names}.",
    ),
    "run.written": ("Open {path}", "Ouvrez {path}"),
    "list.tasks": ("tasks: {ids}", "questions : {ids}"),
    "doctor.layers": ("Layers: {layers}", "Couches : {layers}"),
    "doctor.read": ("Reading your files", "Lire vos fichiers"),
    "doctor.write": ("Writing to your files", "Écrire dans vos fichiers"),
    "doctor.network": ("Reaching the network", "Accéder au réseau"),
    "doctor.process": ("Starting a program", "Lancer un programme"),
    "doctor.signal": ("Stopping another program", "Arrêter un autre programme"),
    "doctor.environment": ("Reading your environment", "Lire votre environnement"),
    "doctor.memory": ("Filling the memory", "Remplir la mémoire"),
    "doctor.kernel": ("blocked by the system", "bloqué par le système"),
    "doctor.guard": ("blocked by Python's guard only", "bloqué par la seule garde de Python"),
    "doctor.open": ("NOT blocked", "NON bloqué"),
}
