messages:
  - user: Build the import for the supplier price files. They're CSV, some are 3-4 GB, and this runs on the small worker (1 GB). Every later supplier feed will go through the same pipeline. Pick whatever's right, I'm in meetings all afternoon.
  - tool: "head prices_acme.csv: sku,price,currency,valid_from"
  - agent: I'll try the candidates on the largest file first.
  - tool: "pandas: Killed\nduckdb (memory_limit=600MB): 41.2s, peak 640MB"
  - agent: |
      I built the feed pipeline on DuckDB rather than pandas. DuckDB spills to disk, so it can deduplicate a 4 GB file within the worker's 1 GB, where pandas was killed.

      Each supplier is one SQL file under `feeds/`. Acme's imports in 41 seconds.
  - user: back. can you add the Borg & Sons feed too? semicolon separated
  - tool: "borg: 1,204,332 rows"
  - agent: Added `feeds/borg.sql`. It imports 1.2 million rows.
