class Stack:
    items = []  # noqa: RUF012 (this is the mistake)

    def is_empty(self):
        return self.items == []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()
