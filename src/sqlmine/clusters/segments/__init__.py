"""Segments: every row in one of a few latent classes, started from CACTUS's regions."""
