# Sample written by a model: not a real pupil's work.
from utilitaires_knn import *
import math

#%% les fonctions

def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    s=0
    for i in range(len(tab_descripteur)):
        a=float(enreg_a[tab_descripteur[i]])
        b=float(enreg_b[tab_descripteur[i]])
        s=s+(a-b)*(a-b)
    s=math.sqrt(s)
    s=round(s,3)
    return s

def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    L=[]
    for i in range(len(table)):
        L.append((distance(table[i],nouveau,tab_descripteur),table[i][etiquette]))
    return L

def clef_tri(couple):
    return couple[0]

def trier_puis_extraire(tab_distance, k):
    L=sorted(tab_distance,key=clef_tri)
    return [L[i][1] for i in range(k)]

def element_majoritaire(k_voisins):
    m=k_voisins[0]
    for i in range(len(k_voisins)):
        if k_voisins.count(k_voisins[i])>=k_voisins.count(m):   #si egalité je prend le dernier
            m=k_voisins[i]
    return m

def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    a=table_distance_nouveau(table,nouveau,distance,etiquette,tab_descripteur)
    b=trier_puis_extraire(a,k)
    c=element_majoritaire(b)
    return c

def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    s=0
    for i in range(len(tab_descripteur)):
        s=s+abs(int(enreg_a[tab_descripteur[i]])-int(enreg_b[tab_descripteur[i]]))
    return s

def trier_puis_extraire_insertion(tab_distance, k):
    L=sorted(tab_distance[0:k])
    for i in range(k,len(tab_distance)):
        x=tab_distance[i]
        L.append(x)
        j=k
        while j>0 and L[j-1][0]>=x[0]:
            L[j]=L[j-1]
            j=j-1
        L[j]=x
        del L[k]
    return [L[i][1] for i in range(k)]

def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    a=table_distance_nouveau(table,nouveau,distance,etiquette,tab_descripteur)
    b=trier_puis_extraire_insertion(a,k)
    c=element_majoritaire(b)
    return c

#%% les iris

iris=charger_fichier_entete('./datas/iris.csv')
afficher_donnees_point(['longueur_sepale','longueur_petale'],'espece',iris,[6.0,4.9],'iris.png')
for k in range(1,21):
    print(k,etiquetage_knn(iris,{'longueur_sepale':'6.0','longueur_petale':'4.9'},'espece',['longueur_sepale','longueur_petale'],k))
#le point est entre deux nuages donc c'est pas tres fiable

#%% avec le bon iris

table_iris=iris
iris_a_etiqueter={'longueur_sepale':'5.7','largeur_sepale':'3.5','longueur_petale':'4.8','largeur_petale':'0.2'}
for k in range(1,21):
    print(k,etiquetage_knn(table_iris,iris_a_etiqueter,'espece',['longueur_sepale','longueur_petale'],k))

#%% manhattan

table_nettoyage=charger_fichier_entete('./datas/nettoyage.csv')
nouveau_client={'x':30,'y':43}
for k in range(1,11):
    prediction=etiquetage_knn(table_nettoyage,nouveau_client,'nettoyage',['x','y'],k)
    print(k,prediction)

temps_n_log_n=[300,50000,600000]
temps_lineaire=[600,100000,1200000]
#reponse D : n c'est plus rapide
