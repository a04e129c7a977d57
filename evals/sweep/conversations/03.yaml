host: codex
messages:
  - user: We need search on the listings page. Let's use Elasticsearch, since we'll want typo tolerance and facets.
  - agent: I'll add an Elasticsearch service and an indexer for listings.
  - tool: "es01 exited with code 137\nfree -m: total 1967 used 1410"
  - agent: The container is killed for lack of memory. The staging box has 2 GB and the JVM wants about half of that. I can lower the heap, though it will be tight.
  - user: prod is the same size and we're not getting a bigger one. what else does typos + facets?
  - agent: Meilisearch and Typesense both do. Typesense keeps the whole index in RAM; Meilisearch maps it from disk, so it copes better on a small machine.
  - user: Scrap Elasticsearch then. Meilisearch it is, because it has to fit next to the app on a 2 GB box. Typesense has the same RAM problem.
  - tool: "indexed 48,210 listings in 31s; rss 212 MB"
  - agent: Elasticsearch is removed. Meilisearch indexed all 48,210 listings and uses about 210 MB. `/search` supports facets for city and price.
