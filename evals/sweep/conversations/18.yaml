messages:
  - user: Review the API service and tell me what you'd change. Don't touch anything.
  - tool: "src/server.js (1,840 lines)\npackage.json: express 4, moment, request, sequelize"
  - agent: |
      In order of value:

      1. We should replace Express with Fastify, because schema validation is built in and half of `server.js` is hand-written checks.
      2. Drop `moment` for `date-fns`, since moment is in maintenance mode.
      3. Split the file by feature rather than by layer, so that a change stays in one folder.

      My decision would be to start with the split, as it makes the other two easier.
  - user: Thanks, I'll forward this to Dana, it's her service. Separately, can you try Bun in a scratch branch? Only want to see whether startup is faster.
  - tool: "node: 1.9s  bun: 0.7s"
  - agent: On the branch `scratch/bun`, startup drops from 1.9 s to 0.7 s.
  - user: interesting. leave it there
