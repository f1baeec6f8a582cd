"""The workbench and the JSON API: they parse, call the workspace, and show."""
