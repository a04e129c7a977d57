"""One module or package for each thing that precedent can do."""
