"""The Rewrite tab. Python decides what the page shows, and static/rewrite/ draws it."""
