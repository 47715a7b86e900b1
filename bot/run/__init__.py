"""The main job: from sources to stored suggestions."""
