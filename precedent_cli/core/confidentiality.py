"""The project setting by which a project keeps its decisions to itself. `core.gate` enforces it."""

SETTING = "confidential"
