"""The panes. Each reads the session and asks it for changes; none calls another."""
