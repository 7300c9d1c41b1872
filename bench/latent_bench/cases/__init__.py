"""One module for each family. Each has a list, CASES."""
