"""Priors: facts that the agent learned and cannot derive from the code. They are files, and never precedent."""
