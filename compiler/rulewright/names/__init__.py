"""What each name means, as each pack sees it."""
