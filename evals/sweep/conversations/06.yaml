host: codex
messages:
  - user: I just joined this repo. Can you find out why the ingest test is failing?
  - agent: I'll read the design notes and run the test.
  - tool: |
      docs/design.md:
      Decision: we will use Kafka rather than RabbitMQ for ingest, because consumers must be able to replay a week of events.
      Decision: Avro over JSON, since schemas must be checked at the producer.
  - tool: "FAILED tests/test_ingest.py::test_roundtrip - NoBrokersAvailable: localhost:9092"
  - agent: The test needs the local broker, which isn't running. `make up` starts it.
  - user: ah. run it then
  - tool: 1 passed in 4.4s
  - agent: It passes with the broker up. Nothing in the code needed to change.
