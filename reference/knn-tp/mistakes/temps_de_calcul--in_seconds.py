temps_n_log_n = [0.3, 50, 600]
temps_lineaire = [0.2, 20, 200]
