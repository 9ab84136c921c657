"""The trained methods, a module for each family. They need the lab extra."""
