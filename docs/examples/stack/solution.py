class Stack:
    """Last in, first out.

    >>> stack = Stack()
    >>> stack.push(4)
    >>> stack.pop()
    4
    """

    def __init__(self):
        self.items = []

    def is_empty(self) -> bool:
        """Whether the stack holds nothing."""
        return not self.items

    def push(self, item: int) -> None:
        """Put item on top."""
        self.items.append(item)

    def pop(self) -> int:
        """Take the top item off and return it. Raise IndexError if there is none."""
        if self.is_empty():
            raise IndexError("empty stack")
        return self.items.pop()
