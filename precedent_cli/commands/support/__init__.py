"""What several commands share: flags, prompts and tables."""
