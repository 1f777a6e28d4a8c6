"""What is said about growth and method checks."""

CATALOGUE = {
    "pending.unknown_cost": (
        "The code calls a function whose cost the grader does not know, on data that grows. The "
        "teacher will decide.",
        "Le code appelle, sur des données qui grandissent, une fonction dont le correcteur ne "
        "connaît pas le coût. Le professeur tranchera.",
    ),
    "pending.flat_cost": (
        "The code does so much work on small inputs that its growth cannot be seen. The teacher "
        "will decide.",
        "Le code travaille tant sur les petites entrées que sa croissance ne se voit pas. Le "
        "professeur tranchera.",
    ),
    "pending.recursion": (
        "The grader cannot tell whether this call is recursive. The teacher will decide.",
        "Le correcteur ne sait pas dire si cet appel est récursif. Le professeur tranchera.",
    ),
}
