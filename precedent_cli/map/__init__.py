"""The map: every project's decisions as one HTML page that needs no network."""
