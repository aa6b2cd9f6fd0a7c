"""Stores the NER lab's projects."""
