# Programs and their growth class. Written by a model, without sight of the
# grader's code, and model-labelled.
#
# growth  Running time in CPython on this input family (expected time when the
#         input is random). Arithmetic and dict or set look-ups are one step;
#         other built-ins count at their real cost.
# sized   Expressions of n and a seeded random.Random called rng. A later one may
#         use an earlier one. Some programs change their input: rebuild it for
#         each call.
#
# "# trap" marks a program whose cost hides in built-ins or the standard library,
# or which looks slower than it is.

- name: last-element
  growth: "1"
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        if len(t) == 0:
            return None
        return t[len(t) - 1]

- name: gauss-formula
  growth: "1"
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        return k * (k + 1) // 2

- name: median-of-sorted-list
  growth: "1"
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t)
  source: |
    def f(t):
        m = len(t) // 2
        if len(t) % 2 == 1:
            return t[m]
        else:
            return (t[m - 1] + t[m]) / 2

- name: member-of-set  # trap
  growth: "1"
  sized:
    s: "set(rng.sample(range(10 * n), n))"
  call: f(s, -1)
  source: |
    def f(s, x):
        if x in s:
            return True
        else:
            return False

- name: phone-book-lookup  # trap
  growth: "1"
  sized:
    book: "{'name' + str(i): rng.randrange(10000) for i in range(n)}"
  call: f(book, 'name2')
  source: |
    def f(book, name):
        if name in book.keys():
            return book[name]
        return "unknown"

- name: member-of-range  # trap
  growth: "1"
  sized:
    k: "n"
    x: "n - 1"
  call: f(k, x)
  source: |
    def f(k, x):
        return x in range(0, k)

- name: sort-first-three  # trap
  growth: "1"
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        podium = sorted(t[:3])
        return podium[::-1]

- name: linear-search-target-first  # trap
  growth: "1"
  sized:
    t: "[rng.random() for _ in range(n)]"
    x: "t[0]"
  call: f(t, x)
  source: |
    def f(t, x):
        for i in range(len(t)):
            if t[i] == x:
                return i
        return -1

- name: is-sorted-on-reversed-input  # trap
  growth: "1"
  sized:
    t: "sorted((rng.random() for _ in range(n)), reverse=True)"
  call: f(t)
  source: |
    def f(t):
        return all(t[i] <= t[i + 1] for i in range(len(t) - 1))

- name: stack-push-and-pop  # trap
  growth: "1"
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(stack):
        a = stack.pop()
        b = stack.pop()
        stack.append(a + b)
        return stack[-1]

- name: in-list-found-at-front  # trap
  growth: "1"
  sized:
    t: "rng.sample(range(10 * n), n)"
    x: "t[1]"
  call: f(t, x)
  source: |
    def f(t, x):
        if x in t:
            return t.index(x)
        return None

- name: file-extension  # trap
  growth: "1"
  sized:
    s: "''.join(rng.choice('abcdef') for _ in range(n)) + '.py'"
  call: f(s)
  source: |
    def f(name):
        return name.endswith(".py") or name[-4:] == ".txt"

- name: first-negative-on-random-signs  # trap
  growth: "1"
  sized:
    t: "[rng.uniform(-1, 1) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        i = 0
        while i < len(t) and t[i] >= 0:
            i = i + 1
        return i

- name: binary-search-absent
  growth: log n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t, 2.0)
  source: |
    def f(t, x):
        left = 0
        right = len(t) - 1
        while left <= right:
            m = (left + right) // 2
            if t[m] == x:
                return m
            elif t[m] < x:
                left = m + 1
            else:
                right = m - 1
        return -1

- name: binary-search-recursive-random-target
  growth: log n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
    x: "rng.choice(t)"
  call: f(t, x)
  source: |
    def search(t, x, a, b):
        if a > b:
            return None
        m = (a + b) // 2
        if t[m] == x:
            return m
        if x < t[m]:
            return search(t, x, a, m - 1)
        return search(t, x, m + 1, b)

    def f(t, x):
        return search(t, x, 0, len(t) - 1)

- name: bisect-rank  # trap
  growth: log n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
    x: "rng.random()"
  call: f(t, x)
  source: |
    from bisect import bisect_left

    def f(t, x):
        return bisect_left(t, x)

- name: count-halvings
  growth: log n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        c = 0
        while k > 1:
            k = k // 2
            c += 1
        return c

- name: binary-digits
  growth: log n
  sized:
    k: "n + rng.randrange(n)"
  call: f(k)
  source: |
    def f(k):
        bits = []
        while k != 0:
            bits.append(k % 2)
            k = k // 2
        bits.reverse()
        return bits

- name: fast-power-recursive
  growth: log n
  sized:
    k: "n"
  call: f(3, k)
  source: |
    def f(x, k):
        if k == 0:
            return 1
        y = f(x, k // 2)
        if k % 2 == 0:
            return y * y % 1009
        return x * y * y % 1009

- name: next-power-of-two
  growth: log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        p = 1
        while p < len(t):
            p = p * 2
        return p

- name: integer-root-by-bisection
  growth: log n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        low, high = 0, k + 1
        while high - low > 1:
            mid = (low + high) // 2
            if mid * mid <= k:
                low = mid
            else:
                high = mid
        return low

- name: sum-of-decimal-digits
  growth: log n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        if k == 0:
            return 0
        return k % 10 + f(k // 10)

- name: heap-push-new-minimum  # trap
  growth: log n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t, -1.0)
  source: |
    import heapq

    def f(heap, x):
        heapq.heappush(heap, x)
        return heap[0]

- name: binary-search-in-table
  growth: log n
  sized:
    table: "[{'id': 2 * i, 'age': rng.randrange(90)} for i in range(n)]"
    key: "2 * rng.randrange(n)"
  call: f(table, key)
  source: |
    def f(table, key):
        a = 0
        b = len(table) - 1
        while a < b:
            m = (a + b) // 2
            if table[m]["id"] < key:
                a = m + 1
            else:
                b = m
        return table[a]["age"]

- name: russian-multiplication
  growth: log n
  sized:
    a: "n + rng.randrange(n)"
  call: f(a, 37)
  source: |
    def f(a, b):
        result = 0
        while a > 0:
            if a % 2 == 1:
                result = result + b
            a = a // 2
            b = b * 2
        return result

- name: maximum-by-loop
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        best = t[0]
        for x in t:
            if x > best:
                best = x
        return best

- name: linear-search-random-target
  growth: n
  sized:
    t: "rng.sample(range(10 * n), n)"
    x: "rng.choice(t)"
  call: f(t, x)
  source: |
    def f(t, x):
        i = 0
        found = False
        while i < len(t) and not found:
            if t[i] == x:
                found = True
            i = i + 1
        return found

- name: mean-with-sum  # trap
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        return sum(t) / len(t)

- name: in-list-absent  # trap
  growth: n
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t, -1)
  source: |
    def f(t, x):
        return x in t

- name: palindrome-by-slice  # trap
  growth: n
  sized:
    half: "''.join(rng.choice('abc') for _ in range(n // 2))"
    s: "half + half[::-1]"
  call: f(s)
  source: |
    def f(s):
        return s == s[::-1]

- name: count-vowels
  growth: n
  sized:
    s: "''.join(rng.choice('abcdefghijklmnopqrstuvwxyz') for _ in range(n))"
  call: f(s)
  source: |
    def f(s):
        c = 0
        for letter in s:
            if letter in "aeiouy":
                c = c + 1
        return c

- name: caesar-with-alphabet-index  # trap
  growth: n
  sized:
    s: "''.join(rng.choice('abcdefghijklmnopqrstuvwxyz') for _ in range(n))"
  call: f(s, 3)
  source: |
    def f(s, shift):
        alphabet = "abcdefghijklmnopqrstuvwxyz"
        out = []
        for c in s:
            out.append(alphabet[(alphabet.index(c) + shift) % 26])
        return "".join(out)

- name: duplicates-with-set  # trap
  growth: n
  sized:
    t: "rng.sample(range(10 * n), n)"
  call: f(t)
  source: |
    def f(t):
        seen = set()
        for x in t:
            if x in seen:
                return True
            seen.add(x)
        return False

- name: two-pointers-pair-sum  # trap
  growth: n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t, 1.0)
  source: |
    def f(t, target):
        i = 0
        j = len(t) - 1
        while i < j:
            s = t[i] + t[j]
            if s == target:
                return True
            if s < target:
                i += 1
            else:
                j -= 1
        return False

- name: three-rounds-of-min-and-remove  # trap
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t, 3)
  source: |
    def f(t, k):
        rest = t.copy()
        result = []
        for i in range(k):
            m = min(rest)
            result.append(m)
            rest.remove(m)
        return result

- name: nsmallest-three  # trap
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t, 3)
  source: |
    import heapq

    def f(t, k):
        return heapq.nsmallest(k, t)

- name: neighbours-in-short-sorted-list  # trap
  growth: n
  sized:
    table: "[{'x': rng.random(), 'label': rng.choice('AB')} for _ in range(n)]"
  call: f(table, 0.5, 3)
  source: |
    def f(table, x, k):
        best = []
        for row in table:
            best.append((abs(row["x"] - x), row["label"]))
            best.sort()
            best = best[:k]
        return [label for d, label in best]

- name: median-filter-of-width-three  # trap
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        result = []
        for i in range(len(t)):
            window = sorted(t[i:i + 3])
            result.append(window[len(window) // 2])
        return result

- name: fibonacci-memoised  # trap
  growth: n
  sized:
    k: "n // 2"
  call: f(k)
  source: |
    def fib(k, memo):
        if k < 2:
            return k
        if k not in memo:
            memo[k] = (fib(k - 1, memo) + fib(k - 2, memo)) % 10007
        return memo[k]

    def f(k):
        return fib(k, {})

- name: queue-with-deque  # trap
  growth: n
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    from collections import deque

    def f(t):
        queue = deque(t)
        served = []
        while len(queue) > 0:
            served.append(queue.popleft())
        return served

- name: insertion-sort-on-sorted-input  # trap
  growth: n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t)
  source: |
    def f(t):
        for i in range(1, len(t)):
            j = i
            while j > 0 and t[j - 1] > t[j]:
                t[j - 1], t[j] = t[j], t[j - 1]
                j = j - 1
        return t

- name: builtin-sort-on-sorted-input  # trap
  growth: n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t)
  source: |
    def f(t):
        return sorted(t)

- name: binary-search-with-slices  # trap
  growth: n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t, -1.0)
  source: |
    def f(t, x):
        if len(t) == 0:
            return False
        m = len(t) // 2
        if t[m] == x:
            return True
        if x < t[m]:
            return f(t[:m], x)
        return f(t[m + 1:], x)

- name: counting-sort-of-marks  # trap
  growth: n
  sized:
    t: "[rng.randint(0, 20) for _ in range(n)]"
  call: f(t)
  source: |
    def f(marks):
        result = []
        for m in range(21):
            for i in range(marks.count(m)):
                result.append(m)
        return result

- name: average-by-class
  growth: n
  sized:
    table: "[{'group': rng.choice('ABC'), 'mark': rng.randint(0, 20)} for _ in range(n)]"
  call: f(table)
  source: |
    def f(table):
        groups = {}
        for row in table:
            if row["group"] not in groups:
                groups[row["group"]] = []
            groups[row["group"]].append(row["mark"])
        return {g: sum(groups[g]) / len(groups[g]) for g in groups}

- name: maximum-by-halves
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t, 0, len(t) - 1)
  source: |
    def f(t, a, b):
        if a == b:
            return t[a]
        m = (a + b) // 2
        return max(f(t, a, m), f(t, m + 1, b))

- name: next-greater-with-stack  # trap
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        answer = [-1] * len(t)
        stack = []
        for i in range(len(t)):
            while stack != [] and t[stack[-1]] < t[i]:
                answer[stack.pop()] = i
            stack.append(i)
        return answer

- name: count-words-with-split  # trap
  growth: n
  sized:
    s: "''.join(rng.choice('abcd ') for _ in range(n))"
  call: f(s)
  source: |
    def f(s):
        return len(s.split())

- name: most-common-with-counter  # trap
  growth: n
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    from collections import Counter

    def f(t):
        return Counter(t).most_common(1)[0][0]

- name: merge-two-sorted-lists
  growth: n
  sized:
    a: "sorted(rng.random() for _ in range(n))"
    b: "sorted(rng.random() for _ in range(n))"
  call: f(a, b)
  source: |
    def f(a, b):
        i = 0
        j = 0
        c = []
        while i < len(a) and j < len(b):
            if a[i] < b[j]:
                c.append(a[i])
                i += 1
            else:
                c.append(b[j])
                j += 1
        return c + a[i:] + b[j:]

- name: knockout-tournament  # trap
  growth: n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        while len(t) > 1:
            winners = []
            for i in range(0, len(t), 2):
                winners.append(max(t[i:i + 2]))
            t = winners
        return t[0]

- name: nearest-point-with-min-key  # trap
  growth: n
  sized:
    points: "[(rng.random(), rng.random()) for _ in range(n)]"
  call: f(points, (0.5, 0.5))
  source: |
    from math import sqrt

    def distance(p, q):
        return sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2)

    def f(points, q):
        return min(points, key=lambda p: distance(p, q))

- name: valid-values-with-in-range  # trap
  growth: n
  sized:
    t: "[rng.randrange(2 * n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        c = 0
        for x in t:
            if x in range(len(t)):
                c += 1
        return c

- name: median-by-sorted  # trap
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        return sorted(t)[len(t) // 2]

- name: maximum-by-sorting-in-place  # trap
  growth: n log n
  sized:
    t: "rng.sample(range(10 * n), n)"
  call: f(t)
  source: |
    def f(t):
        t.sort()
        return t[-1]

- name: sort-csv-rows-by-float-key  # trap
  growth: n log n
  sized:
    rows: "[[str(rng.random()), rng.choice('AB')] for _ in range(n)]"
  call: f(rows)
  source: |
    def f(rows):
        return sorted(rows, key=lambda c: float(c[0]))

- name: neighbours-by-full-sort  # trap
  growth: n log n
  sized:
    points: "[(rng.random(), rng.random()) for _ in range(n)]"
  call: f(points, 0.5, 0.5, 3)
  source: |
    def f(points, x, y, k):
        distances = []
        for i in range(len(points)):
            d = (points[i][0] - x) ** 2 + (points[i][1] - y) ** 2
            distances.append((d, i))
        distances.sort()
        return [distances[i][1] for i in range(k)]

- name: merge-sort
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def merge(a, b):
        c = []
        i = j = 0
        while i < len(a) and j < len(b):
            if a[i] <= b[j]:
                c.append(a[i])
                i = i + 1
            else:
                c.append(b[j])
                j = j + 1
        return c + a[i:] + b[j:]

    def f(t):
        if len(t) <= 1:
            return t
        m = len(t) // 2
        return merge(f(t[:m]), f(t[m:]))

- name: quicksort-on-random-input
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        if t == []:
            return []
        pivot = t[0]
        small = [x for x in t[1:] if x < pivot]
        big = [x for x in t[1:] if x >= pivot]
        return f(small) + [pivot] + f(big)

- name: heap-sort-with-heapq  # trap
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    from heapq import heappush, heappop

    def f(t):
        heap = []
        for x in t:
            heappush(heap, x)
        return [heappop(heap) for i in range(len(t))]

- name: binary-search-for-each-item
  growth: n log n
  sized:
    a: "[rng.random() for _ in range(n)]"
    b: "sorted(rng.random() for _ in range(n))"
  call: f(a, b)
  source: |
    def present(t, x):
        low, high = 0, len(t) - 1
        while low <= high:
            m = (low + high) // 2
            if t[m] == x:
                return True
            if t[m] < x:
                low = m + 1
            else:
                high = m - 1
        return False

    def f(a, b):
        return [x for x in a if not present(b, x)]

- name: count-one-bits-up-to-n
  growth: n log n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        total = 0
        for i in range(1, k + 1):
            x = i
            while x > 0:
                total += x % 2
                x = x // 2
        return total

- name: divisor-counts-by-multiples
  growth: n log n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        counts = [0] * (k + 1)
        for d in range(1, k + 1):
            for m in range(d, k + 1, d):
                counts[m] += 1
        return counts

- name: statistics-median  # trap
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    import statistics

    def f(t):
        return statistics.median(t)

- name: smallest-gap-after-sorting  # trap
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        u = sorted(t)
        best = u[1] - u[0]
        for i in range(1, len(u) - 1):
            if u[i + 1] - u[i] < best:
                best = u[i + 1] - u[i]
        return best

- name: sort-table-by-name  # trap
  growth: n log n
  sized:
    table: "[{'name': ''.join(rng.choices('abcdefghij', k=8)), 'age': rng.randrange(90)} for _ in range(n)]"
  call: f(table)
  source: |
    from operator import itemgetter

    def f(table):
        table.sort(key=itemgetter("name"))
        return table

- name: search-tree-from-random-keys
  growth: n log n
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def insert(tree, x):
        if tree is None:
            return [x, None, None]
        if x < tree[0]:
            tree[1] = insert(tree[1], x)
        else:
            tree[2] = insert(tree[2], x)
        return tree

    def height(tree):
        if tree is None:
            return 0
        return 1 + max(height(tree[1]), height(tree[2]))

    def f(t):
        tree = None
        for x in t:
            tree = insert(tree, x)
        return height(tree)

- name: selection-sort-by-index
  growth: n^2
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        for i in range(len(t) - 1):
            m = i
            for j in range(i + 1, len(t)):
                if t[j] < t[m]:
                    m = j
            t[i], t[m] = t[m], t[i]
        return t

- name: insertion-sort-on-random-input
  growth: n^2
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        for i in range(1, len(t)):
            x = t[i]
            j = i - 1
            while j >= 0 and t[j] > x:
                t[j + 1] = t[j]
                j -= 1
            t[j + 1] = x
        return t

- name: bubble-sort-on-reversed-input
  growth: n^2
  sized:
    t: "sorted((rng.random() for _ in range(n)), reverse=True)"
  call: f(t)
  source: |
    def f(t):
        swapped = True
        while swapped:
            swapped = False
            for i in range(len(t) - 1):
                if t[i] > t[i + 1]:
                    temp = t[i]
                    t[i] = t[i + 1]
                    t[i + 1] = temp
                    swapped = True
        return t

- name: quicksort-on-sorted-input
  growth: n^2
  sized:
    t: "sorted(rng.random() for _ in range(n // 2))"
  call: f(t)
  source: |
    def f(t):
        if len(t) < 2:
            return t
        left = []
        right = []
        for i in range(1, len(t)):
            if t[i] < t[0]:
                left.append(t[i])
            else:
                right.append(t[i])
        return f(left) + [t[0]] + f(right)

- name: sort-by-min-and-remove  # trap
  growth: n^2
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        result = []
        while t != []:
            result.append(min(t))
            t.remove(min(t))
        return result

- name: unique-with-in-list  # trap
  growth: n^2
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        result = []
        for x in t:
            if x not in result:
                result.append(x)
        return result

- name: mode-with-count  # trap
  growth: n^2
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        return max(t, key=t.count)

- name: recursive-sum-with-slices  # trap
  growth: n^2
  sized:
    t: "[rng.randrange(100) for _ in range(n // 2)]"
  call: f(t)
  source: |
    def f(t):
        if len(t) == 0:
            return 0
        return t[0] + f(t[1:])

- name: queue-with-pop-zero  # trap
  growth: n^2
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(queue):
        total = 0
        while len(queue) > 0:
            total = total + queue.pop(0)
        return total

- name: reverse-with-insert-zero  # trap
  growth: n^2
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        result = []
        for x in t:
            result.insert(0, x)
        return result

- name: squares-by-list-concatenation  # trap
  growth: n^2
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        result = []
        for i in range(k):
            result = result + [i * i]
        return result

- name: running-totals-with-sum  # trap
  growth: n^2
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        return [sum(t[:i + 1]) for i in range(len(t))]

- name: normalise-with-max-in-loop  # trap
  growth: n^2
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        result = []
        for x in t:
            result.append(x / max(t))
        return result

- name: ranks-with-index  # trap
  growth: n^2
  sized:
    t: "[rng.random() for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        order = sorted(t)
        return [order.index(x) + 1 for x in t]

- name: closest-pair-of-points
  growth: n^2
  sized:
    points: "[(rng.random(), rng.random()) for _ in range(n)]"
  call: f(points)
  source: |
    import math

    def f(points):
        best = math.inf
        for i in range(len(points)):
            for j in range(i):
                d = math.dist(points[i], points[j])
                if d < best:
                    best = d
        return best

- name: join-two-tables
  growth: n^2
  sized:
    pupils: "[{'id': i, 'name': 'p' + str(i)} for i in range(n)]"
    marks: "[{'id': i, 'mark': rng.randint(0, 20)} for i in rng.sample(range(n), n)]"
  call: f(pupils, marks)
  source: |
    def f(pupils, marks):
        result = []
        for p in pupils:
            for m in marks:
                if p["id"] == m["id"]:
                    result.append({"name": p["name"], "mark": m["mark"]})
        return result

- name: matrix-total-with-sum  # trap
  growth: n^2
  sized:
    m: "[[rng.randint(1, 99) for _ in range(n)] for _ in range(n)]"
  call: f(m)
  source: |
    def f(m):
        total = 0
        for row in m:
            total += sum(row)
        return total

- name: transpose-with-zip  # trap
  growth: n^2
  sized:
    m: "[[rng.randint(1, 99) for _ in range(n)] for _ in range(n)]"
  call: f(m)
  source: |
    def f(m):
        return [list(column) for column in zip(*m)]

- name: naive-substring-worst-case
  growth: n^2
  sized:
    text: "'a' * n"
    word: "'a' * (n // 2) + 'b'"
  call: f(text, word)
  source: |
    def f(text, word):
        for i in range(len(text) - len(word) + 1):
            j = 0
            while j < len(word) and text[i + j] == word[j]:
                j += 1
            if j == len(word):
                return i
        return -1

- name: anagram-by-removing-letters  # trap
  growth: n^2
  sized:
    a: "'a' * (n // 2) + 'b' * (n // 2)"
    b: "a[::-1]"
  call: f(a, b)
  source: |
    def f(a, b):
        letters = list(b)
        for c in a:
            if c not in letters:
                return False
            letters.remove(c)
        return letters == []

- name: consume-list-by-slicing  # trap
  growth: n^2
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        evens = 0
        while t:
            if t[0] % 2 == 0:
                evens += 1
            t = t[1:]
        return evens

- name: matrix-product
  growth: n^3
  sized:
    a: "[[rng.randint(1, 99) for _ in range(n)] for _ in range(n)]"
    b: "[[rng.randint(1, 99) for _ in range(n)] for _ in range(n)]"
  call: f(a, b)
  source: |
    def f(a, b):
        size = len(a)
        c = [[0] * size for i in range(size)]
        for i in range(size):
            for j in range(size):
                for k in range(size):
                    c[i][j] += a[i][k] * b[k][j]
        return c

- name: three-sum-by-brute-force
  growth: n^3
  sized:
    t: "[rng.randint(-100, 100) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        c = 0
        for i in range(len(t)):
            for j in range(i + 1, len(t)):
                for k in range(j + 1, len(t)):
                    if t[i] + t[j] + t[k] == 0:
                        c += 1
        return c

- name: best-slice-with-sum  # trap
  growth: n^3
  sized:
    t: "[rng.randint(-100, 100) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        best = 0
        for i in range(len(t)):
            for j in range(i + 1, len(t) + 1):
                best = max(best, sum(t[i:j]))
        return best

- name: floyd-warshall
  growth: n^3
  sized:
    d: "[[rng.randint(1, 99) for _ in range(n)] for _ in range(n)]"
  call: f(d)
  source: |
    def f(d):
        for k in range(len(d)):
            for i in range(len(d)):
                for j in range(len(d)):
                    if d[i][k] + d[k][j] < d[i][j]:
                        d[i][j] = d[i][k] + d[k][j]
        return d

- name: pair-sums-looked-up-in-list  # trap
  growth: n^3
  sized:
    t: "[2 * rng.randrange(10 * n) + 1 for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        for a in t:
            for b in t:
                if a + b in t:
                    return True
        return False

- name: pythagorean-triples
  growth: n^3
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        return [(a, b, c)
                for a in range(1, k + 1)
                for b in range(1, k + 1)
                for c in range(1, k + 1)
                if a * a + b * b == c * c]

- name: hanoi-moves
  growth: 2^n
  sized:
    k: "n"
  call: f(k)
  source: |
    def hanoi(k, start, end, spare, moves):
        if k > 0:
            hanoi(k - 1, start, spare, end, moves)
            moves.append((start, end))
            hanoi(k - 1, spare, end, start, moves)

    def f(k):
        moves = []
        hanoi(k, "A", "C", "B", moves)
        return len(moves)

- name: subset-sum-impossible
  growth: 2^n
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t, -1, 0)
  source: |
    def f(t, target, i):
        if i == len(t):
            return target == 0
        return f(t, target - t[i], i + 1) or f(t, target, i + 1)

- name: power-of-two-by-double-call
  growth: 2^n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        if k == 0:
            return 1
        return f(k - 1) + f(k - 1)

- name: recursive-maximum-called-twice
  growth: 2^n
  sized:
    t: "sorted(rng.random() for _ in range(n))"
  call: f(t)
  source: |
    def f(t):
        if len(t) == 1:
            return t[0]
        if t[0] > f(t[1:]):
            return t[0]
        else:
            return f(t[1:])

- name: all-subset-sums-by-doubling  # trap
  growth: 2^n
  sized:
    t: "[rng.randrange(n) for _ in range(n)]"
  call: f(t)
  source: |
    def f(t):
        sums = [0]
        for x in t:
            sums = sums + [s + x for s in sums]
        return len(sums)

- name: count-codes-by-enumeration
  growth: 2^n
  sized:
    k: "n"
  call: f(k)
  source: |
    def f(k):
        c = 0
        for code in range(2 ** k):
            if code % 3 == 0:
                c = c + 1
        return c
