"""The commands. Qt loads only for the window, the self-test and pictures."""
