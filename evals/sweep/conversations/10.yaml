known:
  - {id: b81c, title: SQLite for the bot's state, topic: persistence, chose: SQLite}
  - {id: d04e, title: Webhook instead of polling, topic: ingest, chose: webhook}
messages:
  - user: add a /streak command that shows how many days in a row someone logged a workout
  - agent: That needs a query over the workouts table. Window functions would make it short. Are you planning to stay on the embedded database?
  - user: Yes, we're sticking with sqlite3. It's a single process on a Pi and a backup is just copying a file, no reason to run Postgres.
  - agent: SQLite has had window functions since 3.25, so that works.
  - tool: 19 passed
  - agent: "`/streak` is in, with tests for gaps and for workouts on either side of midnight."
