format: 1
title:
  fr: Crocodile ou alligator ?
  en: Crocodile or alligator?
file: crocodiles.py
reference: ../../reference/knn-crocodiles/solution.py
starter: {fr: starter.fr.py, en: starter.en.py}
statement: {fr: statement.fr.md, en: statement.en.md}
also_right:
  - ../../reference/knn-crocodiles/right/coin_and_loops.py
  - ../../reference/knn-crocodiles/right/standard_library.py
provides: [donnees_crocodiles.py, ../../datas/crocodiles.csv]
helpers: [../common/neighbours.py, checks.py]
out_of: 20

tasks:
  - id: separer
    # Every bound below is at least 6 standard deviations wide, so no right split is unlucky.
    setup: |
      def troupeau(n):
          especes = ["crocodile", "alligator"]
          return [{"espece": especes[2 * i // n], "gueule": 0.3, "taille": 2 + i / 64} for i in range(n)]

      def part_d_apprentissage(n):
          return round(sum(len(separer(troupeau(n))[0]) for _ in range(400)) / (400 * n), 3)

      def tirages(n):
          parts = [{a["taille"] for a in separer(troupeau(n))[0]} for _ in range(400)]
          return [[a["taille"] in part for part in parts] for a in troupeau(n)]

      def chance_de_chaque_animal(n):
          return [round(sum(choix) / 400, 2) for choix in tirages(n)]

      def chance_d_etre_avec_le_premier(n):
          premier, *autres = tirages(n)
          return [round(sum(a == b for a, b in zip(premier, choix)) / 400, 2) for choix in autres]
    checks:
      - id: partition
        title:
          fr: Aucun animal n'est perdu ni répété
          en: No animal is lost or repeated
        points: 1.5
        cases: 20
        given:
          n: st.integers(60, 130)
        call:
          parties: separer(troupeau(n))
          animaux: troupeau(n)
        holds: is_partition(parties, animaux) and all(parties)
      - id: twins
        title:
          fr: Même dans une petite liste, ou avec deux animaux identiques
          en: Even in a short list, or with two identical animals
        points: 0.5
        needs: [partition]
        cases: 40
        given:
          animaux: tied_lists(animals(), min_size=4, max_size=8)
        call: separer(animaux)
        holds: is_partition(result, animaux)
      - id: share
        title:
          fr: En moyenne, 66 % des animaux servent à l'apprentissage
          en: On average, 66% of the animals go to training
        needs: [partition]
        cases: 2
        steps: &many-splits 60000000
        given:
          n: st.sampled_from([100, 150])
        call: part_d_apprentissage(n)
        holds: 0.635 <= result <= 0.685
      - id: equal-chances
        title:
          fr: Tous les animaux ont la même chance, à chaque appel
          en: All animals have the same chance, at every call
        hint: &four-hundred
          fr: Ces nombres sont des fréquences, sur 400 appels de `separer`. Ils devraient être tous proches, et loin de 0 et de 1.
          en: These numbers are frequencies, over 400 calls of `separer`. They should all be close, and far from 0 and 1.
        needs: [partition]
        cases: 1
        steps: *many-splits
        call: chance_de_chaque_animal(18)
        holds: is_flat(result)
      - id: no-blocks
        title:
          fr: Deux voisins dans la liste ne restent pas ensemble plus que les autres
          en: Neighbours in the list stay together no more than others do
        hint: *four-hundred
        needs: [equal-chances]
        cases: 1
        steps: *many-splits
        call: chance_d_etre_avec_le_premier(36)
        holds: is_flat(result)

  - id: distance_euclidienne
    checks:
      - id: examples
        title: &examples {fr: Exemples, en: Examples}
        compare: &may-round {tolerance: 0.00051}
        examples: |
          >>> distance_euclidienne({'espece': 'crocodile', 'gueule': 0.5, 'taille': 4.4}, {'espece': 'alligator', 'gueule': 0.2, 'taille': 4.0})
          0.5
      - id: any-animals
        title: &any-animals
          fr: Deux animaux quelconques, dont un d'espèce inconnue
          en: Any two animals, one of unknown species
        compare: *may-round
        given: &two-animals
          a: unlabelled(animals())
          b: animals()
        call:
          ab: distance_euclidienne(a, b)
          ba: distance_euclidienne(b, a)

  - id: distance_manhattan
    checks:
      - id: examples
        title: *examples
        compare: *may-round
        examples: |
          >>> distance_manhattan({'espece': 'crocodile', 'gueule': 0.5, 'taille': 4.0}, {'espece': 'alligator', 'gueule': 0.2, 'taille': 4.4})
          0.7
      - id: any-animals
        title: *any-animals
        compare: *may-round
        given: *two-animals
        call:
          ab: distance_manhattan(a, b)
          ba: distance_manhattan(b, a)

  - id: calculer_paires
    setup: &length-gap |
      def ecart_taille(a, b):
          return abs(a['taille'] - b['taille'])
    checks:
      - id: examples
        title: *examples
        compare: &any-order {tuple_is_list: true, ignore_order: true, tolerance: 0.00051}
        examples: |
          >>> connus = [{'espece': 'crocodile', 'gueule': 0.5, 'taille': 4.4}, {'espece': 'alligator', 'gueule': 0.2, 'taille': 3.0}]
          >>> calculer_paires({'gueule': 0.2, 'taille': 4.0}, connus, distance_euclidienne)
          [(0.5, 'crocodile'), (1.0, 'alligator')]
      - id: any-distance
        title:
          fr: Une paire par animal connu, avec la distance passée en argument
          en: One pair per known animal, with the distance given as an argument
        points: 1.5
        needs: [examples]
        cases: 60
        compare: *any-order
        given:
          animal: unlabelled(alike_animals())
          apprentissage: herds()
        call: calculer_paires(animal, apprentissage, ecart_taille)

  - id: k_plus_proches
    checks:
      - id: examples
        title: *examples
        compare: {tuple_is_list: true}
        examples: |
          >>> k_plus_proches([(3.0, 'alligator'), (1.0, 'crocodile'), (2.0, 'alligator')], 2)
          [(1.0, 'crocodile'), (2.0, 'alligator')]
      - id: nearest
        title:
          fr: Les k plus proches, du plus proche au plus lointain
          en: The k nearest, nearest first
        points: 1.5
        given:
          paires: ranked_pairs(SPECIES) | distinct_pairs(SPECIES)
          k: st.integers(1, len(paires))
        call: k_plus_proches(paires, k)
        holds: are_nearest(result, paires, k)

  - id: k_plus_proches_lineaire
    uses: [calculer_paires, k_plus_proches]
    setup: *length-gap
    checks:
      - id: examples
        title: *examples
        points: 0.5
        compare: *any-order
        examples: |
          >>> connus = [{'espece': e, 'gueule': 0.3, 'taille': t} for e, t in [('crocodile', 6.0), ('alligator', 3.0), ('crocodile', 4.5)]]
          >>> k_plus_proches_lineaire({'gueule': 0.3, 'taille': 4.0}, connus, 2, distance_euclidienne)
          [(0.5, 'crocodile'), (1.0, 'alligator')]
      - id: nearest
        title:
          fr: Les k plus proches, avec la distance passée en argument
          en: The k nearest, by the distance given as an argument
        points: 0.5
        given:
          animal: unlabelled(alike_animals())
          apprentissage: herds()
          k: st.integers(1, len(apprentissage))
        call: k_plus_proches_lineaire(animal, apprentissage, k, ecart_taille)
        holds: &nearest are_nearest_in_length(result, animal, apprentissage, k)
      - id: linear
        title: {fr: "Un coût linéaire, pour k fixé", en: "A linear cost, for a fixed k"}
        points: 2.5
        growth: n
        needs: [nearest]
        sized:
          animal: "{'gueule': 0.3, 'taille': 2.0}"
          apprentissage: large_herd(n, rng)
          k: "3"
        call: k_plus_proches_lineaire(animal, apprentissage, k, ecart_taille)
        holds: *nearest

  - id: espece_majoritaire
    checks:
      - id: examples
        title: *examples
        examples: |
          >>> espece_majoritaire([(0.1, 'alligator'), (0.4, 'crocodile'), (0.5, 'crocodile')])
          'crocodile'
          >>> espece_majoritaire([(0.2, 'alligator')])
          'alligator'
      - id: top-count
        title:
          fr: L'espèce élue a le plus de voix
          en: The winner has the top count
        points: 1.5
        given:
          voisins: ranked_pairs(SPECIES)
        call: espece_majoritaire(voisins)
        holds: is_winner(result, [espece for _, espece in voisins])

mistakes:
  - file: ../../reference/knn-crocodiles/mistakes/separer--not_shuffled.py
    hint:
      fr: "Ce sont toujours les mêmes animaux qui servent à l'apprentissage : mélange la liste avant de la couper."
      en: "The same animals always go to training: shuffle the list before cutting it."
  - file: ../../reference/knn-crocodiles/mistakes/separer--same_seed.py
    hint:
      fr: "Avec `random.seed` dans la fonction, chaque appel refait le même tirage."
      en: "With `random.seed` inside the function, every call makes the same draw."
  - file: ../../reference/knn-crocodiles/mistakes/separer--drawn_with_replacement.py
    hint:
      fr: "`random.choice` peut tirer deux fois le même animal. Utilise `random.shuffle` ou `random.sample`."
      en: "`random.choice` may draw the same animal twice. Use `random.shuffle` or `random.sample`."
  - file: ../../reference/knn-crocodiles/mistakes/separer--one_lost_at_the_cut.py
    hint:
      fr: "Un animal se perd à la coupure : `[:n]` s'arrête avant l'indice n, et `[n:]` commence à n."
      en: "One animal is lost at the cut: `[:n]` stops before index n, and `[n:]` starts at n."
  - file: ../../reference/knn-crocodiles/mistakes/separer--twins_lost.py
    hint:
      fr: "`not in` confond deux animaux qui ont les mêmes mesures. Tire des indices, ou mélange puis coupe."
      en: "`not in` confuses two animals with the same measurements. Draw indices, or shuffle then cut."
  - file: ../../reference/knn-crocodiles/mistakes/separer--lists_swapped.py
    hint:
      fr: "Renvoie d'abord la grande liste, celle d'apprentissage."
      en: "Return the larger list, the training one, first."
  - file: ../../reference/knn-crocodiles/mistakes/separer--one_random_block.py
    hint:
      fr: "Seul le début du bloc est tiré au hasard : il faut mélanger tous les animaux."
      en: "Only the start of the block is random: all the animals must be shuffled."
  - file: ../../reference/knn-crocodiles/mistakes/distance_euclidienne--no_square_root.py
    hint:
      fr: "C'est le carré de la distance : il manque la racine."
      en: "This is the square of the distance: the root is missing."
  - file: ../../reference/knn-crocodiles/mistakes/distance_manhattan--absolute_value_of_sum.py
    hint:
      fr: "Prends la valeur absolue de chaque écart, et non celle de leur somme."
      en: "Take the absolute value of each gap, not of their sum."
  - file: ../../reference/knn-crocodiles/mistakes/calculer_paires--ignores_distance.py
    hint:
      fr: "Appelle le paramètre `distance`, et non toujours `distance_euclidienne`."
      en: "Call the `distance` parameter, not always `distance_euclidienne`."
  - file: ../../reference/knn-crocodiles/mistakes/calculer_paires--swapped_pair.py
    hint:
      fr: "Dans chaque paire, la distance vient d'abord, puis l'espèce."
      en: "In each pair the distance comes first, then the species."
  - file: ../../reference/knn-crocodiles/mistakes/k_plus_proches--cut_before_sorting.py
    hint:
      fr: "Trie d'abord toutes les paires, puis garde les k premières."
      en: "Sort all the pairs first, then keep the first k."
  - file: ../../reference/knn-crocodiles/mistakes/k_plus_proches_lineaire--full_sort.py
    hint:
      fr: "Trier toutes les paires coûte n log n. Ne garde en chemin que les k meilleures."
      en: "Sorting all the pairs costs n log n. Keep only the best k as you go."
  - file: ../../reference/knn-crocodiles/mistakes/k_plus_proches_lineaire--drops_the_oldest.py
    hint:
      fr: "La paire à retirer est la plus lointaine de celles que tu gardes, et non la plus ancienne."
      en: "The pair to drop is the farthest of those you keep, not the oldest."
  - file: ../../reference/knn-crocodiles/mistakes/espece_majoritaire--counts_pairs.py
    hint:
      fr: "Compte les espèces, et non les paires : deux crocodiles sont rarement à la même distance."
      en: "Count the species, not the pairs: two crocodiles are rarely at the same distance."
