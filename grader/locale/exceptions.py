"""Python's errors in a beginner's words."""

CATALOGUE = {
    "syntax.colon": (
        "Syntax error on line {line}: a colon `:` is missing at the end.",
        "Erreur de syntaxe ligne {line} : il manque les deux-points `:` à la fin.",
    ),
    "syntax.unclosed_bracket": (
        "Syntax error on line {line}: a bracket is opened and never closed.",
        "Erreur de syntaxe ligne {line} : une parenthèse ou un crochet n'est jamais refermé.",
    ),
    "syntax.unmatched_bracket": (
        "Syntax error on line {line}: a closing bracket matches no opening one.",
        "Erreur de syntaxe ligne {line} : une parenthèse ou un crochet est fermé sans avoir été "
        "ouvert.",
    ),
    "syntax.unclosed_string": (
        "Syntax error on line {line}: a quote is opened and never closed.",
        "Erreur de syntaxe ligne {line} : un guillemet ou une apostrophe n'est jamais refermé.",
    ),
    "syntax.needs_indent": (
        "Syntax error on line {line}: an indented block must follow the colon.",
        "Erreur de syntaxe ligne {line} : il faut un bloc indenté après les deux-points.",
    ),
    "syntax.indent": (
        "Syntax error on line {line}: its indentation does not line up with the lines above.",
        "Erreur de syntaxe ligne {line} : son indentation n'est pas alignée sur les lignes "
        "au-dessus.",
    ),
    "syntax.equals": (
        "Syntax error on line {line}: to compare, write `==`. A single `=` assigns.",
        "Erreur de syntaxe ligne {line} : pour comparer, écris `==`. Un seul `=` affecte.",
    ),
    "syntax.comma": (
        "Syntax error on line {line}: a comma, an operator or a closing bracket may be missing.",
        "Erreur de syntaxe ligne {line} : il manque peut-être une virgule, un opérateur ou une "
        "parenthèse fermante.",
    ),
    "syntax.decimal_comma": (
        "Syntax error on line {line}: a number starts with 0. Decimals take a point: `3.07`.",
        "Erreur de syntaxe ligne {line} : un nombre commence par 0. Un décimal s'écrit avec un "
        "point : `3.07`.",
    ),
    "syntax.character": (
        "Syntax error on line {line}: it holds a character that Python refuses, often pasted "
        "from a document.",
        "Erreur de syntaxe ligne {line} : elle contient un caractère que Python refuse, souvent "
        "collé depuis un document.",
    ),
    "syntax.misplaced": (
        "Syntax error on line {line}: it is outside its function or loop. Check its indentation.",
        "Erreur de syntaxe ligne {line} : elle est hors de sa fonction ou de sa boucle. Vérifie "
        "son indentation.",
    ),
    "syntax.print": (
        "Syntax error on line {line}: `print` needs brackets.",
        "Erreur de syntaxe ligne {line} : `print` demande des parenthèses.",
    ),
    "syntax.other": (
        "Syntax error on line {line}: Python cannot read it. Look at the line above too.",
        "Erreur de syntaxe ligne {line} : Python ne peut pas la lire. Regarde aussi la ligne "
        "précédente.",
    ),
    "raised.unbound": (
        "The variable `{name}` is used before the function has given it a value.",
        "La variable `{name}` est utilisée avant que la fonction lui ait donné une valeur.",
    ),
    "raised.name": (
        "The name `{name}` is unknown. Check its spelling, and that it is defined or imported.",
        "Le nom `{name}` est inconnu. Vérifie son orthographe, et qu'il est défini ou importé.",
    ),
    "raised.zero": ("The code divides by zero.", "Le code divise par zéro."),
    "raised.empty": (
        "The code looks for an item in something empty.",
        "Le code cherche un élément dans quelque chose de vide.",
    ),
    "raised.index": (
        "An index is out of range. In a list of n items, indices go from 0 to n - 1.",
        "Un indice sort des limites. Dans une liste de n éléments, ils vont de 0 à n - 1.",
    ),
    "raised.key": (
        "The key `{key}` is not in the dictionary.",
        "La clé `{key}` n'est pas dans le dictionnaire.",
    ),
    "raised.recursion": (
        "The function calls itself too many times. Its base case may never be reached.",
        "La fonction s'appelle elle-même trop de fois. Son cas de base n'est peut-être jamais "
        "atteint.",
    ),
    "limit.depth": (
        "The code was stopped: the function keeps calling itself. Its base case may never be "
        "reached.",
        "Le code a été arrêté : la fonction n'en finit pas de s'appeler. Son cas de base n'est "
        "peut-être jamais atteint.",
    ),
    "raised.module": (
        "The module `{module}` is not found. If it is a file of yours, hand it in too.",
        "Le module `{module}` est introuvable. Si c'est un de tes fichiers, rends-le aussi.",
    ),
    "raised.import": (
        "`{name}` is not in the module that it is imported from.",
        "`{name}` n'existe pas dans le module d'où il est importé.",
    ),
    "raised.file": (
        "The code opens a file that is neither provided nor handed in.",
        "Le code ouvre un fichier qui n'est ni fourni ni rendu.",
    ),
    "raised.permission": (
        "The code reaches for a file, the network or a program, which is not allowed in grading.",
        "Le code veut accéder à un fichier, au réseau ou à un programme, ce qui n'est pas permis "
        "pendant la correction.",
    ),
    "raised.input": (
        "The code waits for an `input()` that the exercise does not ask for.",
        "Le code attend un `input()` que l'exercice ne demande pas.",
    ),
    "raised.exit": (
        "The code stops the whole program. To leave a function, use `return`.",
        "Le code arrête tout le programme. Pour sortir d'une fonction, utilise `return`.",
    ),
    "raised.assertion": (
        "An `assert` fails: its condition is false on this case.",
        "Un `assert` échoue : sa condition est fausse sur ce cas.",
    ),
    "raised.unwritten": (
        "This part of the code is still to be written.",
        "Cette partie du code reste à écrire.",
    ),
    "raised.none": (
        "A value is `None`. It often comes from a function with no `return`, or from `t.sort()` "
        "or `t.append(x)`, which return nothing.",
        "Une valeur vaut `None`. Elle vient souvent d'une fonction sans `return`, ou de "
        "`t.sort()` ou `t.append(x)`, qui ne renvoient rien.",
    ),
    "raised.attribute": (
        "`{kind}` has no attribute or method called `{name}`.",
        "`{kind}` n'a pas d'attribut ni de méthode `{name}`.",
    ),
    "raised.text_number": (
        "The code computes with text. Convert first, with `float`, `int` or `str`.",
        "Le code calcule avec du texte. Convertis d'abord, avec `float`, `int` ou `str`.",
    ),
    "raised.order": (
        "The code compares the types `{left}` and `{right}`, which have no order.",
        "Le code compare un `{left}` et un `{right}`, qui ne peuvent pas être ordonnés.",
    ),
    "raised.operands": (
        "`{sign}` does not work between the types `{left}` and `{right}`.",
        "`{sign}` ne s'applique pas entre un `{left}` et un `{right}`.",
    ),
    "raised.not_callable": (
        "This `{kind}` is called like a function. Use `[]` to index; check that no variable has "
        "a function's name.",
        "Un `{kind}` est appelé comme une fonction. Utilise `[]` pour indexer, et vérifie "
        "qu'aucune variable ne porte le nom d'une fonction.",
    ),
    "raised.not_indexable": (
        "`[]` is used on this `{kind}`, which has no items.",
        "`[]` est utilisé sur un `{kind}`, qui n'a pas d'éléments.",
    ),
    "raised.not_iterable": (
        "The code goes through this `{kind}`, which has no items. To count, use `range`.",
        "Le code parcourt un `{kind}`, qui n'a pas d'éléments. Pour compter, utilise `range`.",
    ),
    "raised.frozen": (
        "This `{kind}` cannot be changed. Build a new one.",
        "Un `{kind}` ne peut pas être modifié. Construis-en un nouveau.",
    ),
    "raised.index_type": (
        "A whole number is needed here. Check what the variable holds; `//` divides to a whole "
        "number.",
        "Il faut ici un entier. Vérifie ce que contient la variable ; `//` donne un quotient "
        "entier.",
    ),
    "raised.needs_length": (
        "A whole number is needed here, not a collection. Its size is given by `len`.",
        "Il faut ici un entier, et non une collection. Sa taille s'obtient avec `len`.",
    ),
    "raised.needs_brackets": (
        "A function is followed by `[]`. To call it, use `()`.",
        "Une fonction est suivie de `[]`. Pour l'appeler, utilise `()`.",
    ),
    "raised.joining": (
        "`+` cannot join a `{left}` and a value of type `{right}`. To add one item to a list, use "
        "`append`.",
        "`+` ne peut pas réunir un `{left}` et une valeur de type `{right}`. Pour ajouter un "
        "élément à une liste, utilise `append`.",
    ),
    "raised.arguments": (
        "`{name}` is called with arguments that do not match its parameters.",
        "`{name}` est appelée avec des arguments qui ne correspondent pas à ses paramètres.",
    ),
    "raised.type": (
        "An operation is given a value of the wrong type.",
        "Une opération reçoit une valeur du mauvais type.",
    ),
    "raised.conversion": (
        "The text `{text}` cannot be converted to that kind of number.",
        "Le texte `{text}` ne peut pas être converti en ce type de nombre.",
    ),
    "raised.unpack": (
        "There are not as many variables as there are values to put in them.",
        "Il n'y a pas autant de variables que de valeurs à y ranger.",
    ),
    "raised.domain": (
        "A mathematical function is given a number that it refuses, such as a negative root.",
        "Une fonction mathématique reçoit un nombre qu'elle refuse, comme une racine négative.",
    ),
    "raised.value": (
        "An operation is given a value that it refuses.",
        "Une opération reçoit une valeur qu'elle refuse.",
    ),
    "raised.changed_size": (
        "A dictionary or a set changes size while a loop goes through it.",
        "Un dictionnaire ou un ensemble change de taille pendant qu'une boucle le parcourt.",
    ),
    "raised.overflow": ("A number grows too large.", "Un nombre devient trop grand."),
    "raised.other": ("The code raises `{kind}`.", "Le code lève l'exception `{kind}`."),
}
