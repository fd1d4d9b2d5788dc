"""What the graphical panes share: a view that zooms and pans, controls, a legend and painting."""
