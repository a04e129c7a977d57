- id: precedent-audit
  name: precedent audit
  description: Fails a commit that adds what a decision rejected, forbade or regretted.
  entry: precedent audit --staged
  language: python
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
