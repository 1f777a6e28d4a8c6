temps_n_log_n = [100, 10000, 100000]
