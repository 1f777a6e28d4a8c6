classes_de_a = ("C2", "C1", "C2")
