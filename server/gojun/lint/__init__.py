"""Findings for a document: settings, rules and their reasons, the cache, and ignores."""
