"""Test flights: a mission flown many times by bandit against bandit, to see whether it is fair."""
