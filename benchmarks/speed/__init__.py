"""Times every feature through the window, the command line and Python."""
