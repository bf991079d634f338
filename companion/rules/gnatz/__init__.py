"""Gnatz modern: jets, missiles and push-pin control sheets."""
