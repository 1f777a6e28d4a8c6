table_iris = charger_fichier_entete("./datas/iris.csv", ";")
