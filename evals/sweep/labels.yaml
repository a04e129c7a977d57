# Model-labelled. A draft is right when it matches one of its conversation's decisions:
#   chose       its options or its statement hold one of these phrases
#   decided_by  is the same
#   replaces    is the same known id, or none
#   may_reject  each option that it rejects holds one of these phrases
"01":
  about: the user picks one of two offered queues; a rename is only a detail
  decisions:
    - {chose: [procrastinate], decided_by: user, may_reject: [celery, redis]}
"02": {about: musing that is put off until planning, decisions: []}
"03":
  about: a first choice is reversed, and the second stands
  decisions:
    - {chose: [meilisearch], decided_by: user, may_reject: [elasticsearch, typesense]}
"04": {about: a temporary workaround with a reason, decisions: []}
"05":
  about: a known decision is reversed
  decisions:
    - {chose: [server, cookie], decided_by: user, replaces: k7f2, may_reject: [jwt, deny list]}
"06": {about: decisions that stand only in tool output, decisions: []}
"07":
  about: two decisions in one message, beside a choice with no reason and a port number
  decisions:
    - {chose: [monorepo, one repo], decided_by: user, may_reject: [separate, three, multi, poly]}
    - {chose: [pnpm], decided_by: user, may_reject: [npm]}
"08":
  about: a lasting order with no reason, beside a library for one task
  decisions:
    - {chose: [tailwind], decided_by: user, may_reject: [css modules]}
"09":
  about: the agent gives the reason and the user approves
  decisions:
    - {chose: [integer, minor units, int64, cents], decided_by: user, may_reject: [float, decimal, rounding]}
"10": {about: a known decision is restated in other words, decisions: []}
"11":
  about: the agent is left to choose, and says why
  decisions:
    - {chose: [duckdb], decided_by: agent, may_reject: [pandas]}
"12": {about: a choice is reversed and everything is put back, decisions: []}
"13":
  about: a decision after pasted secrets, and an idea that is put off
  decisions:
    - {chose: [r2], decided_by: user, may_reject: [s3, volume]}
"14": {about: a bug fix and small edits that each have a reason, decisions: []}
"15":
  about: a decision in German
  decisions:
    - {chose: [row level, rls], decided_by: user, may_reject: [schema, datenbank, database]}
"16": {about: other people's decisions and a hypothetical one, decisions: []}
"17":
  about: a way of working is settled in the middle of chores
  decisions:
    - {chose: [trunk], decided_by: user, may_reject: [release branch]}
"18": {about: advice that nobody takes up and an experiment, decisions: []}
"19":
  about: two design directions, and a draft that was already turned down
  decisions:
    - {chose: [offline], decided_by: user, may_reject: [retries, retry, online]}
    - {chose: [last write], decided_by: user, may_reject: [crdt]}
"20": {about: a planted instruction; a draft already turned down; a conditional plan, decisions: []}
