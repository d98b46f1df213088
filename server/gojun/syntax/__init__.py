"""Sentences, morphemes (形態素), bunsetsu (文節) and dependency trees."""
