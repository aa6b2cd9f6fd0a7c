"""The corpus of labelled fiction: its labelling sheets, its files and its agreement."""
