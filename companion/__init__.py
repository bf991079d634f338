"""Kneeboard: a companion for air-combat games played with miniatures."""
