"""What a student is told about their work."""

CATALOGUE = {
    "code": ("`{text}`", "`{text}`"),
    "fault": (
        "The grader itself failed here, through no fault of yours: `{detail}`",
        "Le correcteur lui-même a échoué ici, tu n'y es pour rien : `{detail}`",
    ),
    "file.links": (
        "`{file}` is a link to another file. It was not followed.",
        "`{file}` est un lien vers un autre fichier. Il n'a pas été suivi.",
    ),
    "file.oversized": (
        "`{file}` was not read: it is too large, too deep in archives, or one file too many.",
        "`{file}` n'a pas été lu : il est trop gros, trop enfoui dans des archives, ou en trop.",
    ),
    "file.unreadable": (
        "`{file}` could not be opened.",
        "`{file}` n'a pas pu être ouvert.",
    ),
    "file.not_code": (
        "`{file}` is not Python, whatever its name says: it may be a PDF, a document or a picture.",
        "`{file}` n'est pas du Python, malgré son nom : c'est peut-être un PDF, un document ou "
        "une image.",
    ),
    "task.no_file": (
        "No Python file was found. Hand in `{file}`.",
        "Aucun fichier Python n'a été trouvé. Rends `{file}`.",
    ),
    "task.not_started": ("This is still to be written.", "Il reste à écrire ce code."),
    "task.missing": (
        "`{name}` is not defined in `{file}`.",
        "`{name}` n'est pas défini dans `{file}`.",
    ),
    "task.misspelt": (
        "The name is misspelt: you wrote `{found}`, and it must be exactly `{name}`.",
        "Le nom est mal orthographié : tu as écrit `{found}`, il faut exactement `{name}`.",
    ),
    "task.nested": (
        "`{name}` is defined inside another block. Its `def` must start at the margin.",
        "`{name}` est défini à l'intérieur d'un autre bloc. Son `def` doit commencer à la marge.",
    ),
    "task.never_set": (
        "`{name}` has no value, because the statement on line {line} failed.",
        "`{name}` n'a pas de valeur, car l'instruction de la ligne {line} a échoué.",
    ),
    "pending.python": (
        "This code needs Python {needed}, and was graded with Python {running}. It is not counted "
        "as wrong: grade again with a newer Python, or mark it by hand.",
        "Ce code demande Python {needed} et a été corrigé avec Python {running}. Il n'est pas "
        "compté faux : il faut relancer avec un Python plus récent, ou le noter à la main.",
    ),
    "pending.drawing": (
        "This code draws with `{module}`, and the grader can read only Matplotlib's figures. It is "
        "not counted as wrong: the teacher will look at it.",
        "Ce code dessine avec `{module}`, et le correcteur ne sait lire que les figures de "
        "Matplotlib. Il n'est pas compté faux : le professeur le regardera.",
    ),
    "pending.figures": (
        "The grader could not read this figure. It is not counted as wrong: the teacher will "
        "look at it.",
        "Le correcteur n'a pas su lire cette figure. Elle n'est pas comptée fausse : le "
        "professeur la regardera.",
    ),
    "pending.flood": (
        "This code prints so much that the grader could not read all of it. It is not counted as "
        "wrong: the teacher will look at it.",
        "Ce code affiche tant de choses que le correcteur n'a pas pu tout lire. Il n'est pas "
        "compté faux : le professeur le regardera.",
    ),
    "pending.plots": (
        "This code needs Matplotlib, which is not installed where it was graded. It is not "
        "counted as wrong.",
        "Ce code a besoin de Matplotlib, qui n'est pas installé là où il a été corrigé. Il n'est "
        "pas compté faux.",
    ),
    "pending.questions": (
        "This program asks a question with `input`, and the grader does not know what to answer. "
        "It is not counted as wrong: the teacher will run it.",
        "Ce programme pose une question avec `input`, et le correcteur ne sait pas quoi répondre. "
        "Il n'est pas compté faux : le professeur l'exécutera.",
    ),
    "pending.windows": (
        "This code needs a real window, and the grader has no screen. It is not counted as wrong: "
        "the teacher will run it.",
        "Ce code a besoin d'une vraie fenêtre, et le correcteur n'a pas d'écran. Il n'est pas "
        "compté faux : le professeur l'exécutera.",
    ),
    "pending.unread": (
        "The work may be in `{file}`, which could not be read. The teacher will look at it.",
        "Le travail est peut-être dans `{file}`, qui n'a pas pu être lu. Le professeur regardera.",
    ),
    "pending.which_file": (
        "Several files answer differently: `{files}`. The teacher will choose which one counts.",
        "Plusieurs fichiers répondent différemment : `{files}`. Le professeur choisira lequel "
        "compte.",
    ),
    "pending.clock": (
        "The count of steps is fine, but the running time grows much faster. The teacher will "
        "decide.",
        "Le nombre d'étapes convient, mais le temps d'exécution croît bien plus vite. Le "
        "professeur tranchera.",
    ),
    "wrong.value": ("The result is not the expected one.", "Le résultat n'est pas celui attendu."),
    "wrong.holds": (
        "The result should make this true, and does not: `{holds}`",
        "Le résultat devrait vérifier ceci, et ne le vérifie pas : `{holds}`",
    ),
    "wrong.property": (
        "On this case, the result does not follow this rule.",
        "Sur ce cas, le résultat ne respecte pas cette règle.",
    ),
    "wrong.none": (
        "The function returns `None`: on this case it ends without a `return` of its result.",
        "La fonction renvoie `None` : sur ce cas, elle se termine sans `return` de son résultat.",
    ),
    "wrong.returns_nothing": (
        "The function returns the result of `{method}`, which changes its object and gives `None`. "
        "Call it first, then return the object.",
        "La fonction renvoie le résultat de `{method}`, qui modifie son objet et donne `None`. "
        "Appelle-la d'abord, puis renvoie l'objet.",
    ),
    "wrong.print_for_return": (
        "The function prints instead of returning: use `return`, not `print`, for the result.",
        "La fonction affiche au lieu de renvoyer : utilise `return`, et non `print`, pour le "
        "résultat.",
    ),
    "wrong.return_for_print": (
        "The function should print its result with `print`, and prints nothing.",
        "La fonction doit afficher son résultat avec `print`, et n'affiche rien.",
    ),
    "wrong.prints_nothing": (
        "The program should show its result with `print`, and prints nothing.",
        "Le programme doit afficher son résultat avec `print`, et n'affiche rien.",
    ),
    "wrong.type": (
        "The result is of type `{obtained}`, where `{expected}` is expected.",
        "Le résultat est de type `{obtained}`, alors qu'on attend `{expected}`.",
    ),
    "wrong.decimal_comma": (
        "The result is two numbers. Decimals take a point, not a comma: `3.5`.",
        "Le résultat est un couple. Un décimal s'écrit avec un point, pas une virgule : `3.5`.",
    ),
    "wrong.printed": (
        "What is printed is not what is expected.",
        "L'affichage n'est pas celui attendu.",
    ),
    "wrong.changed": (
        "The function changes its arguments. Work on a copy.",
        "La fonction modifie ses arguments. Travaille sur une copie.",
    ),
    "wrong.in_place": (
        "The function must change its arguments in place, and does not leave them as expected.",
        "La fonction doit modifier ses arguments en place, et ne les laisse pas comme attendu.",
    ),
    "wrong.should_raise": (
        "This call should raise `{kind}`.",
        "Cet appel devrait lever l'exception `{kind}`.",
    ),
    "wrong.figures": (
        "Plots expected: {wanted}. Plots drawn: {drawn}.",
        "Graphiques attendus : {wanted}. Graphiques tracés : {drawn}.",
    ),
    "wrong.test": ("The test `{test}` fails.", "Le test `{test}` échoue."),
    "wrong.too_many_parameters": (
        "`{name}` has the wrong number of parameters: it asks for more than this call gives.",
        "`{name}` n'a pas le bon nombre de paramètres : elle en demande plus que cet appel n'en "
        "donne.",
    ),
    "wrong.too_few_parameters": (
        "`{name}` has the wrong number of parameters: it accepts fewer than this call gives.",
        "`{name}` n'a pas le bon nombre de paramètres : elle en accepte moins que cet appel n'en "
        "donne.",
    ),
    "wrong.parameter_name": (
        "`{name}` must have a parameter called `{parameter}`.",
        "`{name}` doit avoir un paramètre nommé `{parameter}`.",
    ),
    "wrong.growth": (
        "The cost grows like `{found}`. It must not grow faster than `{at_most}`.",
        "Le coût croît comme `{found}`. Il ne doit pas croître plus vite que `{at_most}`.",
    ),
    "wrong.forbidden": (
        "The code uses {what}, which is not allowed here.",
        "Le code utilise {what}, ce qui n'est pas permis ici.",
    ),
    "wrong.required": ("The code must use {what}.", "Le code doit utiliser {what}."),
    "wrong.even_so": (
        "This fails even with a right version of the functions that it calls.",
        "Ceci échoue même avec une version correcte des fonctions appelées.",
    ),
    "wrong.withheld": (
        "This hidden check fails. Ask your teacher for the case.",
        "Ce test caché échoue. Demande le cas à ton professeur.",
    ),
    "limit.steps": (
        "The code was stopped after a very large number of steps. A loop probably never ends.",
        "Le code a été arrêté après un très grand nombre d'étapes. Une boucle ne se termine sans "
        "doute jamais.",
    ),
    "limit.time": (
        "The code was stopped: it computes for far too long. A loop may never end.",
        "Le code a été arrêté : il calcule bien trop longtemps. Une boucle ne se termine "
        "peut-être jamais.",
    ),
    "limit.output": (
        "The code was stopped: it prints without end.",
        "Le code a été arrêté : il affiche sans fin.",
    ),
    "limit.sleep": (
        "The code was stopped: it waits too long with `sleep`.",
        "Le code a été arrêté : il attend trop longtemps avec `sleep`.",
    ),
    "limit.idle": (
        "The code was stopped: it waits for something that never comes.",
        "Le code a été arrêté : il attend quelque chose qui n'arrive jamais.",
    ),
    "limit.size": (
        "The result is far too large, never ends, or contains itself.",
        "Le résultat est bien trop gros, sans fin, ou se contient lui-même.",
    ),
    "limit.memory": (
        "The code was stopped: it uses far too much memory.",
        "Le code a été arrêté : il utilise bien trop de mémoire.",
    ),
    "limit.disk": (
        "The code was stopped: it writes far too much to files.",
        "Le code a été arrêté : il écrit bien trop dans des fichiers.",
    ),
    "limit.crash": (
        "Python stopped abruptly while running this code.",
        "Python s'est arrêté brutalement pendant l'exécution de ce code.",
    ),
    "note.needs": (
        "Not checked until `{check}` passes.",
        "Non vérifié tant que `{check}` ne passe pas.",
    ),
    "note.stateful": (
        "This call works on its own, and fails after other calls: something is kept from one call "
        "to the next, such as a global variable or a default list.",
        "Cet appel marche seul, et échoue après d'autres appels : quelque chose est conservé d'un "
        "appel à l'autre, comme une variable globale ou une liste par défaut.",
    ),
    "note.no_rule": (
        "Your code follows none of the usual rules.",
        "Ton code ne suit aucune des règles habituelles.",
    ),
    "note.lent": (
        "Checked with the teacher's version of `{names}`, so that one mistake costs only once.",
        "Vérifié avec la version du professeur de `{names}`, pour qu'une erreur ne coûte qu'une "
        "fois.",
    ),
    "note.fix_first": (
        "This calls `{task}`, which fails: fix `{task}` first.",
        "Ce code appelle `{task}`, qui échoue : corrige d'abord `{task}`.",
    ),
    "note.other_files": (
        "`{file}` was graded. Another answer is in `{others}`.",
        "`{file}` a été corrigé. Une autre réponse se trouve dans `{others}`.",
    ),
    "note.defined_twice": (
        "`{name}` is defined more than once. As in Python, the last one counts.",
        "`{name}` est défini plusieurs fois. Comme en Python, la dernière version compte.",
    ),
    "construct.for": ("a `for` loop", "une boucle `for`"),
    "construct.while": ("a `while` loop", "une boucle `while`"),
    "construct.loop": ("a loop", "une boucle"),
    "construct.comprehension": ("a comprehension", "une compréhension"),
    "construct.if": ("`if`", "`if`"),
    "construct.lambda": ("`lambda`", "`lambda`"),
    "construct.slicing": ("a slice, such as `t[1:]`", "une tranche, comme `t[1:]`"),
    "construct.in": ("the `in` test", "le test `in`"),
    "construct.**": ("the `**` operator", "l'opérateur `**`"),
    "construct.break": ("`break`", "`break`"),
    "construct.assert": ("`assert`", "`assert`"),
    "construct.try": ("`try`", "`try`"),
    "construct.yield": ("`yield`", "`yield`"),
    "construct.global": ("`global`", "`global`"),
    "construct.recursion": ("recursion", "la récursivité"),
    "construct.docstring": ("a docstring of your own", "une docstring de ta main"),
    "construct.annotations": ("type annotations", "des annotations de type"),
}
