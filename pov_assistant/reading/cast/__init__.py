"""Who the other characters are, and which of them each mention means."""
