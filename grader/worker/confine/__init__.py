"""How a worker confines itself. Each system's `confine` returns the layers that took."""
