"""How a worker gives up its rights. Each system's `confine` returns the layers that took."""
