"""Retell a first- or second-person story in the third person."""
