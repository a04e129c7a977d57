messages:
  - user: Random thought while CI runs. Do you think we'd be better off with GraphQL? The mobile app makes five calls to draw the home screen.
  - agent: |
      It would let the app fetch that screen in one round trip, and the schema would give you typed clients. The costs are
      harder HTTP caching, per-field authorisation, and N+1 queries to watch. With one client, a single `/home` endpoint gets
      most of the gain. I'd lean towards staying with REST because your CDN caching depends on it.
  - user: Hm. I do like the typed clients. We should probably go GraphQL at some point since the web app is coming too. Or tRPC? no, the app is Kotlin
  - agent: Right, tRPC needs TypeScript on both ends. OpenAPI code generation would also give you typed Kotlin clients.
  - user: ok I'll chew on it and bring it up at planning. Is CI green?
  - tool: "run 4412: failure\nFAIL src/cart/total.test.ts: expected 1999, received 1998"
  - agent: No. `total.test.ts` is off by one cent, because the discount is rounded before tax is added. I've moved the rounding to the end and pushed.
  - user: ta
