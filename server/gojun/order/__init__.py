"""Pair scores into a new order: the graph, the guards on meaning, the gate, and commas."""
