"""Reading a changed draft, around its changes only."""
