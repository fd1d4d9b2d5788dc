"""Where there is speech, who speaks it in a script, and whom its "I" and "you" mean."""
