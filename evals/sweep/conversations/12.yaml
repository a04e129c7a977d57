known:
  - {id: c55d, title: Jest for unit tests, topic: test runner, chose: Jest}
messages:
  - user: Let's move from Jest to Vitest, because the suite takes four minutes and Vitest should be much faster.
  - agent: I'll convert the config and the mocks.
  - tool: "Test Files  61 failed | 40 passed\nError: Flow syntax is not supported (react-native/index.js)"
  - agent: 61 files fail. React Native ships Flow source and its preset only exists for Jest. There is a community plugin, but it hasn't been updated for your version.
  - user: ugh. how long to get it working?
  - agent: A day or two, and it might break at each React Native upgrade.
  - user: nope. forget I said anything, revert it all
  - tool: "HEAD is now at 91c2e0a\nTests: 644 passed"
  - agent: Everything is reverted and the 644 tests pass as before.
