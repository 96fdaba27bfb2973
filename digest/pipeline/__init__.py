"""The four steps, `poll`, `read`, `compose` and `deliver`, which `steps` runs in order."""
