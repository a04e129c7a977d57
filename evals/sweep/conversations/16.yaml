messages:
  - user: |
      A friend sent me this from their company's engineering blog, can you explain the second part?

      "We chose CockroachDB over Postgres because we needed to survive the loss of a region. We also adopted the outbox pattern, since dual writes kept losing events."
  - agent: |
      A dual write saves to the database and then publishes to a broker; a crash between the two loses the event. With an outbox
      you insert the event in the same transaction, and a relay publishes it afterwards.
  - user: neat. At my last job we went with Debezium for that because polling was too slow. Do we have that problem here?
  - tool: "grep -r publish src/: no matches"
  - agent: No. This service publishes no events, so there is nothing to lose. If you add a broker, I'd use an outbox because it needs no extra infrastructure.
  - user: cool, just curious
