"""Trains the timeline, which judges what becomes of each verb in another tense."""
