"""The NER lab's projects."""
