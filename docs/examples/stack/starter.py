class Stack:
    """Last in, first out.

    >>> stack = Stack()
    >>> stack.push(4)
    >>> stack.pop()
    4
    """

    def __init__(self):
        """An empty stack."""
        ...

    def is_empty(self) -> bool:
        """Whether the stack holds nothing."""
        ...

    def push(self, item: int) -> None:
        """Put item on top."""
        ...

    def pop(self) -> int:
        """Take the top item off and return it. Raise IndexError if there is none."""
        ...
