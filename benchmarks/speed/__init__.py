"""Time every path and interface, at a usual size and at ten times that, beside its peer or floor."""
