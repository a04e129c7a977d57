"""The brief: what binds one project, within a budget of characters."""
