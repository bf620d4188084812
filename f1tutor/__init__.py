"""Exam practice on F1 and classification thresholds."""
