messages:
  - user: Setting up the repo for the clinic scheduling thing. There'll be a React front end, a Node API and a shared package for types and validation.
  - agent: Do you want one repository or three? And which package manager?
  - user: |
      One monorepo. Last time we had separate repos every API change needed three PRs in lockstep and it was miserable.
      pnpm, not npm - it refuses imports of undeclared deps and that's bitten us in prod before.
  - agent: Creating the workspace with `apps/web`, `apps/api` and `packages/shared`.
  - tool: "Scope: all 4 workspace projects\nDone in 9.8s"
  - agent: The workspace builds. Do you want Turborepo for task caching?
  - user: maybe later, dunno. add prettier though. and put the api on 4000, I've got something on 3000
  - agent: Prettier is added and the API listens on port 4000.
