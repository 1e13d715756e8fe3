"""Writes the files of the library that follow from its definitions. It reads the C sources, so it needs no build."""
