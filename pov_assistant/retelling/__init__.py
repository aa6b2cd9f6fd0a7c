"""The passes, each of which offers slots, and the step that turns slots into edits."""
