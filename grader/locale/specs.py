"""What the author of a spec is told."""

CATALOGUE = {
    "spec.invalid": (
        "Problems in the spec: {count}.",
        "Problèmes dans la spécification : {count}.",
    ),
    "spec.yaml": (
        "This is not valid YAML: {detail}. Put quotes around a value that holds `: ` or starts "
        "with a sign.",
        "Ce n'est pas du YAML valide : {detail}. Mettez entre guillemets une valeur qui contient "
        "`: ` ou commence par un signe.",
    ),
    "spec.too_big": (
        "This is not a spec: it is not text, or it is too large or too deeply nested.",
        "Ce n'est pas une spécification : ce n'est pas du texte, ou il est trop gros ou trop "
        "imbriqué.",
    ),
    "spec.twice": ("The key `{key}` is written twice.", "La clé `{key}` est écrite deux fois."),
    "spec.unknown_key": ("Unknown key `{key}`. {advice}", "Clé inconnue `{key}`. {advice}"),
    "spec.unknown": ("Unknown name `{name}`. {advice}", "Nom inconnu `{name}`. {advice}"),
    "spec.did_you_mean": ("Did you mean `{name}`?", "Vouliez-vous dire `{name}` ?"),
    "spec.choices": ("Choose among: {names}.", "Au choix : {names}."),
    "spec.missing_key": ("The key `{key}` is missing.", "Il manque la clé `{key}`."),
    "spec.format": (
        "This grader reads `format: 1`, not `{found}`. A newer format needs a newer grader.",
        "Ce correcteur lit `format: 1`, pas `{found}`. Un format plus récent demande une mise à "
        "jour.",
    ),
    "spec.share": (
        "`at_least` takes a percentage, such as `30%`.",
        "`at_least` attend un pourcentage, comme `30%`.",
    ),
    "spec.bad_choice": (
        "`{value}` is not valid here. {advice}",
        "`{value}` ne convient pas. {advice}",
    ),
    "spec.empty": ("`{key}` is empty or too short.", "`{key}` est vide ou trop court."),
    "spec.out_of_range": ("`{key}` cannot be `{value}`.", "`{key}` ne peut pas valoir `{value}`."),
    "spec.bad_type": ("`{key}` must be {expected}.", "`{key}` doit être {expected}."),
    "spec.kind.boolean": ("`true` or `false`", "`true` ou `false`"),
    "spec.kind.integer": ("a whole number", "un entier"),
    "spec.kind.number": ("a number", "un nombre"),
    "spec.kind.list": ("a list", "une liste"),
    "spec.kind.mapping": ("made of `key: value` lines", "fait de lignes `clé: valeur`"),
    "spec.kind.text": (
        "text. Put quotes around it if it starts with a bracket",
        "du texte. Mettez-le entre guillemets s'il commence par un crochet ou une accolade",
    ),
    "spec.no_file": ("Cannot read `{file}`. {advice}", "Impossible de lire `{file}`. {advice}"),
    "spec.not_code": ("`{file}` holds no Python code.", "`{file}` ne contient pas de code Python."),
    "spec.bad_pattern": (
        "This is not a valid regular expression: {error}.",
        "Ce n'est pas une expression régulière valide : {error}.",
    ),
    "pending.unsure": (
        "The grader cannot tell whether this is right. The teacher will decide.",
        "Le correcteur ne peut pas dire si c'est juste. Le professeur tranchera.",
    ),
    "pending.review_if": (
        "The grader could not confirm this, but line {line} may explain why. The teacher will "
        "decide.",
        "Le correcteur n'a pas pu confirmer ce point, mais la ligne {line} l'explique peut-être. "
        "Le professeur tranchera.",
    ),
    "spec.bad_file": (
        "`file` must be a plain name that ends in `.py` or `.ipynb`, not `{file}`.",
        "`file` doit être un simple nom en `.py` ou `.ipynb`, pas `{file}`.",
    ),
    "spec.syntax": (
        "This is not valid Python: {error}.",
        "Ce n'est pas du Python valide : {error}.",
    ),
    "spec.provides_secret": (
        "This would give students `{file}`, which holds answers or other work. List the files to "
        "provide one by one.",
        "Les élèves recevraient `{file}`, qui contient des réponses ou d'autres copies. Listez un "
        "à un les fichiers à fournir.",
    ),
    "spec.provides_too_much": (
        "`provides` is limited to 500 files and 24 MB.",
        "`provides` est limité à 500 fichiers et 24 Mo.",
    ),
    "spec.no_points": (
        "`out_of` is set, but no check has any points.",
        "`out_of` est donné, mais aucun test n'a de points.",
    ),
    "spec.no_kind": (
        "A check needs one of these keys: {kinds}.",
        "Un test a besoin d'une de ces clés : {kinds}.",
    ),
    "spec.misplaced_key": (
        "`{key}` does not go with `{kind}`. Make it a check of its own.",
        "`{key}` ne va pas avec `{kind}`. Faites-en un test à part.",
    ),
    "spec.mentions": (
        "`mentions` is for a task that defines no name. This one defines `{name}`.",
        "`mentions` sert aux questions qui ne définissent aucun nom. Celle-ci définit `{name}`.",
    ),
    "spec.bad_name": ("`{name}` is not a Python name.", "`{name}` n'est pas un nom Python."),
    "spec.doctest": (
        "Write `>>> ` with its space, and indent the result like it.",
        "Écrivez `>>> ` avec son espace, et indentez le résultat de la même façon.",
    ),
    "spec.no_examples": (
        "No example was found. Write `examples: |`, then lines that start with `>>> `.",
        "Aucun exemple trouvé. Écrivez `examples: |`, puis des lignes commençant par `>>> `.",
    ),
    "spec.no_tests": ("`{file}` holds no test.", "`{file}` ne contient aucun test."),
    "spec.same_id": ("The id `{id}` is used twice.", "L'identifiant `{id}` sert deux fois."),
    "spec.cycle": (
        "`{name}` ends up depending on itself.",
        "`{name}` finit par dépendre de lui-même.",
    ),
    "spec.needs_manual": (
        "A check cannot wait for the manual question `{name}`.",
        "Un test ne peut pas attendre la question manuelle `{name}`.",
    ),
    "spec.not_in_reference": (
        "The reference does not define `{name}`. {advice}",
        "La référence ne définit pas `{name}`. {advice}",
    ),
    "spec.not_a_strategy": (
        "`{name}` must be a strategy, such as `st.integers(0, 9)` or `st.just(3)`.",
        "`{name}` doit être une stratégie, comme `st.integers(0, 9)` ou `st.just(3)`.",
    ),
    "spec.not_plain": (
        "`given` must draw plain data. Build other objects in `call`, with the help of `setup`.",
        "`given` doit tirer des données simples. Construisez les autres objets dans `call`, avec "
        "l'aide de `setup`.",
    ),
    "spec.cannot_draw": (
        "The cases cannot be drawn: `{error}`",
        "Impossible de tirer les cas : `{error}`",
    ),
    "spec.cannot_size": (
        "`sized` fails for n = {size}: `{error}`",
        "`sized` échoue pour n = {size} : `{error}`",
    ),
    "spec.few_sizes": (
        "The reference runs on fewer than four sizes. List smaller ones under `sizes`.",
        "La référence passe sur moins de quatre tailles. Listez-en de plus petites sous `sizes`.",
    ),
    "spec.helpers_fail": ("The helpers fail: `{error}`", "Les utilitaires échouent : `{error}`"),
    "spec.reference_lacks": (
        "Once loaded, the reference has no `{name}`. `{detail}`",
        "Une fois chargée, la référence n'a pas de `{name}`. `{detail}`",
    ),
    "spec.reference_crashes": (
        "The reference fails on `{case}`: {what}",
        "La référence échoue sur `{case}` : {what}",
    ),
    "spec.reference_differs": (
        "The reference gives `{obtained}`, not what is written here.",
        "La référence donne `{obtained}`, et non ce qui est écrit ici.",
    ),
    "spec.reference_misses": (
        "The reference does not pass this check on `{case}`. It comes to `{obtained}`.",
        "La référence ne passe pas ce test sur `{case}`. On obtient `{obtained}`.",
    ),
    "spec.reference_fails": (
        "The reference does not pass this check. {reason}",
        "La référence ne passe pas ce test. {reason}",
    ),
    "lock.damaged": (
        "`{file}` is damaged. Restore it, or delete it to draw new cases.",
        "`{file}` est abîmé. Restaurez-le, ou supprimez-le pour tirer de nouveaux cas.",
    ),
}
