"""Times whole processes side by side: precedent, a bare Python start, `uv run`, and adr-agent."""
