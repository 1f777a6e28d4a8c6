"""What a student runs. It goes into packs, so it needs nothing that a bare Python lacks."""
