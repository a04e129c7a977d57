"""What several commands share: their base class, flags and prompts."""
