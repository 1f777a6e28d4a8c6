classe_k3 = 3
