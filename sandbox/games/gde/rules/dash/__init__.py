"""The rules of Geometry Dash, as far as its first fifteen levels use them: see docs/reference/dash-rules.md."""
