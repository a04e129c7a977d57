"""The store as one project sees it."""
