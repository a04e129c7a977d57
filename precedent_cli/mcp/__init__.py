"""The third front end: commands as MCP tools."""
