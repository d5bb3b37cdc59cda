"""The window: menus, the tab frame, the welcome view, and bringing all of it back as it was left."""
