"""What is said about values, objects and tables."""

_FOR_THE_TEACHER = (
    " It is not counted as wrong: the teacher will decide. To mark it automatically, the spec must "
    "use the object's methods, and compare what they give.",
    " Ce n'est pas compté faux : le professeur tranchera. Pour une note automatique, la "
    "spécification doit appeler les méthodes de l'objet, et comparer ce qu'elles donnent.",
)

CATALOGUE: dict[str, tuple[str, str]] = {
    "wrong.value_at": (
        "The result is not the expected one. The first difference is at `result{path}`, which is "
        "`{obtained}` instead of `{expected}`.",
        "Le résultat n'est pas celui attendu. La première différence est en `resultat{path}`, qui "
        "vaut `{obtained}` au lieu de `{expected}`.",
    ),
    "wrong.repr": (
        "The object is not shown as in the example. Its `__repr__` method gives that text.",
        "L'objet ne s'affiche pas comme dans l'exemple. C'est sa méthode `__repr__` qui donne ce "
        "texte.",
    ),
    "wrong.test_skipped": (
        "The test `{test}` does not run to its end with this code: it is skipped.",
        "Le test `{test}` ne va pas jusqu'au bout avec ce code : il est sauté.",
    ),
    "pending.attribute": (
        "The object has no attribute `{name}`, so it cannot be compared with the teacher's."
        + _FOR_THE_TEACHER[0],
        "L'objet n'a pas d'attribut `{name}` : on ne peut pas le comparer à celui du professeur."
        + _FOR_THE_TEACHER[1],
    ),
    "pending.form": (
        "The object keeps `{name}` in another form than the teacher's does." + _FOR_THE_TEACHER[0],
        "L'objet garde `{name}` sous une autre forme que celui du professeur."
        + _FOR_THE_TEACHER[1],
    ),
    "pending.class": (
        "The object's class is not called `{kind}`, and there is no attribute to compare."
        + _FOR_THE_TEACHER[0],
        "La classe de l'objet ne s'appelle pas `{kind}`, et il n'y a aucun attribut à comparer."
        + _FOR_THE_TEACHER[1],
    ),
    "pending.opaque": (
        "The expected result holds a `{kind}`, which cannot be compared. The teacher will decide.",
        "Le résultat attendu contient un objet `{kind}`, qu'on ne sait pas comparer. Le professeur "
        "tranchera.",
    ),
    "pending.size": (
        "The result is too tangled to be compared. The teacher will decide.",
        "Le résultat est trop enchevêtré pour être comparé. Le professeur tranchera.",
    ),
    "pending.labels": (
        "The table holds the right values, but its columns are in another order or its rows have "
        "other numbers. The teacher will decide. A spec can accept this with `ignore_order`.",
        "La table contient les bonnes valeurs, mais ses colonnes sont dans un autre ordre ou ses "
        "lignes ont d'autres numéros. Le professeur tranchera. Une spécification peut l'accepter "
        "avec `ignore_order`.",
    ),
    "pending.printed": (
        "The right numbers are printed, among others that may be mere labels. The teacher will "
        "decide. With several runs that have different answers, the grader could tell.",
        "Les bons nombres sont affichés, parmi d'autres qui ne sont peut-être que du décor. Le "
        "professeur tranchera. Avec plusieurs exécutions aux réponses différentes, le correcteur "
        "saurait le dire.",
    ),
    "pending.should_raise": (
        "This call should raise `{kind}`. It stops on `{raised}`, which the code does not raise "
        "itself. The teacher will decide.",
        "Cet appel devrait lever `{kind}`. Il s'arrête sur `{raised}`, que le code ne lève pas "
        "lui-même. Le professeur tranchera.",
    ),
    "pending.unsteady": (
        "The teacher's own solution does not always pass this check: its answer depends on chance, "
        "the clock or the order of a set. So nothing is counted as wrong. The spec must set a "
        "seed, or use `holds` or `ignore_order`.",
        "La solution du professeur elle-même ne passe pas toujours ce test : sa réponse dépend du "
        "hasard, de l'heure ou de l'ordre d'un ensemble. Rien n'est donc compté faux. La "
        "spécification doit fixer une graine, ou utiliser `holds` ou `ignore_order`.",
    ),
    "spec.cannot_compare": (
        "On `{case}`, the reference gives a `{kind}` as `result{path}`, which cannot be compared. "
        "Compare what it does or what it holds instead, such as `make(2)(3)` or `str(value)`.",
        "Sur `{case}`, la référence donne un objet `{kind}` en `result{path}`, qu'on ne sait pas "
        "comparer. Comparez plutôt ce qu'il fait ou ce qu'il contient, comme `fabrique(2)(3)` ou "
        "`str(valeur)`.",
    ),
    "spec.compares_nothing": (
        "This check compares nothing, so empty work would pass it. End it with an expression whose "
        "value shows what the code did.",
        "Ce test ne compare rien : un travail vide le passerait. Terminez-le par une expression "
        "dont la valeur montre ce que le code a fait.",
    ),
    "spec.nothing_printed": (
        "The reference prints nothing that `output: {mode}` compares, so empty work would pass "
        "this check.",
        "La référence n'affiche rien que `output: {mode}` compare : un travail vide passerait ce "
        "test.",
    ),
    "spec.holds_never_tried": (
        "The reference raises an exception on every case, so `holds` is never tried.",
        "La référence lève une exception sur tous les cas : `holds` n'est jamais essayé.",
    ),
    "spec.holds_blind": (
        "`holds` looks at nothing that comes from the student's code, such as `result`.",
        "`holds` ne regarde rien qui vienne du code de l'élève, comme `result`.",
    ),
    "spec.test_skipped": (
        "With the reference, the test `{test}` is skipped or expected to fail, so it cannot carry "
        "points.",
        "Avec la référence, le test `{test}` est sauté ou censé échouer : il ne peut pas porter de "
        "points.",
    ),
}
