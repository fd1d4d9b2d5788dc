"""What surrounds the panes: menus, docks, files, messages."""
