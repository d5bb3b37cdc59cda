"""The panel that shows, explains and edits one creature."""
