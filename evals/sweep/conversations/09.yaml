host: codex
messages:
  - user: Totals on the statement are sometimes a cent off from the sum of the lines. Find out why.
  - tool: "ledger/models.go:18: Amount float64\nledger/sum.go:9: total += line.Amount"
  - agent: |
      Amounts are `float64`, so sums drift. Rounding in the statement would hide this case but not the next one.

      I recommend storing money as integer minor units throughout. Integers add exactly, and the payment provider already sends
      and expects cents, so the conversions at the boundary disappear. A decimal library would be exact too, but we would still convert on every call.
  - user: Agreed, do that everywhere, and new code should follow it too.
  - tool: "ok  ledger 0.41s\nok  statements 0.88s"
  - agent: Every amount is now an `int64` of minor units, with a migration for existing rows. The failing statement adds up.
