"""Architecture decision records: reading their formats, following imported files, and writing a team's."""
