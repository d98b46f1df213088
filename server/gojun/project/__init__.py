"""A project's files, as both front ends see them: its settings and its ignore file."""
