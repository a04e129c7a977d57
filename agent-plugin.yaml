# The one source of the plugin's manifests: run scripts/gen-plugin-json.py after a change.
schemaVersion: 1
name: your-org/precedent
version: 0.1.0
description: Remembers the decisions you settled, across projects, and tells your coding agent when one is on the table.
source:
  repository: https://github.com/your-org/precedent
artifacts:
  skills:
    - {id: precedent, path: adapters/claude/skills/precedent}
    - {id: precedent-analyze, path: adapters/claude/skills/precedent-analyze}
    - {id: precedent-check, path: adapters/claude/skills/precedent-check}
    - {id: precedent-diverge, path: adapters/claude/skills/precedent-diverge}
    - {id: precedent-learn, path: adapters/claude/skills/precedent-learn}
    - {id: precedent-maintain, path: adapters/claude/skills/precedent-maintain}
    - {id: precedent-prime, path: adapters/claude/skills/precedent-prime}
    - {id: precedent-record, path: adapters/claude/skills/precedent-record}
    - {id: precedent-regret, path: adapters/claude/skills/precedent-regret}
    - {id: precedent-suggest, path: adapters/claude/skills/precedent-suggest}
    - {id: precedent-tag, path: adapters/claude/skills/precedent-tag}
    # ACR ships only what is declared, and only a skill can be a folder. Its SKILL.md is the command reference.
    - {id: precedent-cli, path: precedent_cli}
  # No pre-tool-use: on Cursor, ACR turns a silent one into "permission: allow".
  hooks:
    - {id: session-start, event: session-start, path: adapters/claude/hooks/hook.sh, args: [session-start]}
    - {id: user-prompt-submit, event: user-prompt-submit, path: adapters/claude/hooks/hook.sh, args: [user-prompt-submit]}
    - {id: post-tool, event: post-tool-use, path: adapters/claude/hooks/hook.sh, args: [post-tool]}
    - {id: stop, event: stop, path: adapters/claude/hooks/hook.sh, args: [stop]}
    - {id: session-end, event: session-end, path: adapters/claude/hooks/hook.sh, args: [session-end]}
