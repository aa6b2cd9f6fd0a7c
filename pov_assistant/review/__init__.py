"""A story under review: the writer's choices, doubts, corrections and new drafts."""
