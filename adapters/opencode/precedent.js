// precedent's plugin for OpenCode 1 and 2, written by `precedent install`. It runs the commands in
// ../precedent-hooks.json as other agents run their hooks. A hook that fails says nothing.
import { execFile } from "node:child_process"
import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"

const SHELL = process.platform === "win32" ? ["powershell", "-NoProfile", "-Command"] : ["sh", "-c"]
// A tool that the hooks do not ask for goes to them all the same if it takes one of these, so that they can report it.
const ACTING_ARGUMENTS = ["command", "patchText", "newString"]

function output(hook, payload) {
  return new Promise((resolve) => {
    const [program, ...flags] = SHELL
    const child = execFile(program, [...flags, hook.command], { timeout: hook.timeout * 1000 }, (_, out) => resolve(out))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(payload))
  })
}

function isWanted(matcher, { tool_name, tool_input }) {
  if (!matcher || matcher.split("|").includes(tool_name)) return true
  return ACTING_ARGUMENTS.some((name) => tool_input?.[name])
}

async function fire(event, payload) {
  try {
    const { hooks } = JSON.parse(readFileSync(new URL("../precedent-hooks.json", import.meta.url), "utf8"))
    const [entry] = hooks[event]
    if (!isWanted(entry.matcher, payload)) return {}
    return JSON.parse(await output(entry.hooks[0], { hook_event_name: event, ...payload })).hookSpecificOutput ?? {}
  } catch {
    return {}
  }
}

// What both versions ask of precedent, for the sessions in one folder.
function hooksIn(cwd) {
  const briefs = new Map()

  function start(session_id, source) {
    const earlier = briefs.get(session_id)
    const answer = fire("SessionStart", { session_id, cwd, source })
    briefs.set(session_id, answer.then(({ additionalContext }) => additionalContext ?? earlier))
    return briefs.get(session_id)
  }

  const brief = (session) => briefs.get(session) ?? start(session, "startup")

  const fireForTool = (event, session_id, tool_use_id, tool_name, tool_input) =>
    fire(event, { session_id, cwd, tool_use_id, tool_name, tool_input })

  return {
    brief,
    compact: (session) => start(session, "compact"),
    async prompt(session_id, prompt) {
      await brief(session_id)
      return (await fire("UserPromptSubmit", { session_id, cwd, prompt })).additionalContext
    },
    async beforeTool(...call) {
      const answer = await fireForTool("PreToolUse", ...call)
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
    },
    afterTool: async (...call) => (await fireForTool("PostToolUse", ...call)).additionalContext,
  }
}

// OpenCode 1
async function server({ directory }) {
  const hooks = hooksIn(directory)
  return {
    // The system prompt is built anew for each request.
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const brief = sessionID && (await hooks.brief(sessionID))
      if (brief) system.push(brief)
    },
    "experimental.session.compacting": async ({ sessionID }) => {
      await hooks.compact(sessionID)
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      const text = typed.length > 0 && (await hooks.prompt(sessionID, typed.map((part) => part.text).join("\n")))
      if (text) parts.push({ ...typed[0], id: `prt_${randomUUID()}`, text, synthetic: true })
    },
    "tool.execute.before": (call, { args }) => hooks.beforeTool(call.sessionID, call.callID, call.tool, args),
    "tool.execute.after": async (call, result) => {
      const text = await hooks.afterTool(call.sessionID, call.callID, call.tool, call.args)
      if (text) result.output += `\n\n${text}`
    },
  }
}

// OpenCode 2
async function setup({ location, session, tool }) {
  if (!session?.hook || !tool?.hook) return // OpenCode 1 calls this too, with less to offer
  const hooks = hooksIn(location.directory)
  const reminders = new Map() // by message, so that what the user typed stays as it was
  const warnings = new Map() // by session, until a result comes that the model reads

  await session.hook("prompt", async ({ sessionID, messageID, prompt }) => {
    const text = await hooks.prompt(sessionID, prompt.text)
    if (text) reminders.set(messageID, text)
  })
  await session.hook("context", async ({ sessionID, system, messages }) => {
    const brief = await hooks.brief(sessionID)
    if (brief) system.push({ type: "text", text: brief })
    messages.forEach((message, at) => {
      const text = reminders.get(message.id)
      if (text) messages[at] = { ...message, content: [...message.content, { type: "text", text }] }
    })
  })
  await session.hook("compaction", async ({ sessionID }) => {
    await hooks.compact(sessionID)
  })
  await tool.hook("execute.before", (call) => hooks.beforeTool(call.sessionID, call.id, call.tool, call.input))
  await tool.hook("execute.after", async (call) => {
    if (call.status !== "completed") return
    const warning = await hooks.afterTool(call.sessionID, call.id, call.tool, call.input)
    const text = [warnings.get(call.sessionID), warning].filter(Boolean).join("\n\n")
    warnings.delete(call.sessionID)
    if (!text) return
    if (call.codemode) return void warnings.set(call.sessionID, text) // only a script reads this result
    const { content = [] } = call.result
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content
    call.result = { ...call.result, content: [...parts, { type: "text", text }] }
  })
}

export default { id: "precedent", server, setup }
