"""Do model agents that see our skills pick the right record, ask before writing, and answer briefly?"""
