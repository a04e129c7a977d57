host: codex
known:
  - {id: e912, title: Terraform for infrastructure, topic: infrastructure, chose: Terraform}
messages:
  - user: the release branch conflicts with main again. resolve it please
  - tool: "CONFLICT (content): Merge conflict in api/routes.py\nCONFLICT (content): Merge conflict in CHANGELOG.md"
  - agent: Both are resolved. The route conflict came from a hotfix that was applied to `release/4.2` and never merged back.
  - user: Third time this quarter a hotfix got lost that way. I talked to the team at standup and we're done with release branches. From now on it's trunk-based development, tag main to ship. Update CONTRIBUTING and the workflow.
  - agent: I'll make the release workflow run on tags on `main` and rewrite that section.
  - tool: "2 files changed"
  - agent: Done. Unfinished work will need hiding somehow; feature flags are the usual way, with Unleash or just environment variables.
  - user: We'll see what we need. Also terraform plan is showing drift on the bucket, look at that next
  - tool: "~ versioning { enabled = true -> false }"
  - agent: Someone turned on versioning in the console. I've added it to the Terraform file, and the plan is clean.
