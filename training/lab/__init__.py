"""Measures of the NER lab: how quickly it answers, and how quickly it learns."""
