"""The values that every other package passes around. Imports nothing else of narrviz."""
