"""What surrounds every page: access, the open project, saving, undo, navigation and background jobs."""
