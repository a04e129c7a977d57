host: codex
messages:
  - user: Users in Sydney see yesterday's date on their receipts. Fix please.
  - tool: "receipts/format.rb:7: order.created_at.to_date"
  - agent: The timestamp is cut to a date in UTC before it is converted. I'll convert first, using `in_time_zone` instead of `localtime`, because `localtime` would use the server's zone.
  - tool: 31 examples, 0 failures
  - agent: Fixed, with a spec for 23:30 UTC.
  - user: While you're there, make that loop an each_with_object, it reads better. And bump the mailer timeout to 20s since the receipts with attachments are slow.
  - agent: Both done. The specs still pass.
