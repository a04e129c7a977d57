"""The coding agents that precedent runs in.

A host is a class in `dialects`, for its hooks, and a module of its name, for its settings, with a row in `agents`.
Those whose model can be asked also have a client.
"""
