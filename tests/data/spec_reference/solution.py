"""The reference for the examples of docs/spec.md."""

import random

import matplotlib.pyplot as plt
import numpy as np


def mean(values):
    if not values:
        raise ValueError("no values")
    return sum(values) / len(values)


class Queue:
    def __init__(self):
        self.items = []

    def put(self, item):
        self.items.append(item)

    def take(self):
        return self.items.pop(0)


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()


def contains(tree, x):
    return tree is not None and (x == tree[1] or contains(tree[0 if x < tree[1] else 2], x))


def smallest(t, k):
    return sorted(t)[:k]


def die():
    return random.randint(1, 6)


def reverse(t):
    t.reverse()


def evens(n):
    yield from range(0, n, 2)


def centre(cloud):
    return np.mean(cloud, axis=0)


def has_twins(t):
    return len(set(t)) < len(t)


def power(x, n):
    """x to the n."""
    return 1 if n == 0 else x * power(x, n - 1)


def draw(cloud):
    plt.scatter([x for x, _ in cloud], [y for _, y in cloud])
    plt.show()


def shout(word):
    return word.upper() + "!"


if __name__ == "__main__":
    print("Sum:", int(input("a? ")) + int(input("b? ")))
