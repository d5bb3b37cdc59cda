"""What the command line and `import neurocade` share: progress, notices, and care for the user's files."""
