"""The built-in methods, a file each."""
