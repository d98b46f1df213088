"""Corpora, scrambling, the training loop, calibration, evaluation and export."""
