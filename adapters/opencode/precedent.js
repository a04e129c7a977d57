// precedent's plugin for OpenCode, written by `precedent install`. It runs the commands in ../precedent-hooks.json
// as other agents run their hooks. A hook that fails says nothing.
import { execFile } from "node:child_process"
import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"

const USUAL_TOOLS = { bash: "Bash", edit: "Edit", write: "Write", apply_patch: "apply_patch" }
const USUAL_ARGUMENTS = {
  filePath: "file_path",
  oldString: "old_string",
  newString: "new_string",
  replaceAll: "replace_all",
  patchText: "command",
}
const SHELL = process.platform === "win32" ? ["powershell", "-NoProfile", "-Command"] : ["sh", "-c"]

function output(hook, payload) {
  return new Promise((resolve) => {
    const [program, ...flags] = SHELL
    const child = execFile(program, [...flags, hook.command], { timeout: hook.timeout * 1000 }, (_, out) => resolve(out))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(payload))
  })
}

async function fire(event, payload) {
  try {
    const { hooks } = JSON.parse(readFileSync(new URL("../precedent-hooks.json", import.meta.url), "utf8"))
    const answer = await output(hooks[event][0].hooks[0], { hook_event_name: event, ...payload })
    return JSON.parse(answer).hookSpecificOutput ?? {}
  } catch {
    return {}
  }
}

export const Precedent = async ({ directory }) => {
  const briefs = new Map()

  function briefFor(session) {
    if (!briefs.has(session)) {
      briefs.set(session, fire("SessionStart", { session_id: session, cwd: directory, source: "startup" }))
    }
    return briefs.get(session)
  }

  async function fireForTool(event, call, args) {
    if (!USUAL_TOOLS[call.tool]) return {}
    const input = {}
    for (const [name, value] of Object.entries(args ?? {})) input[USUAL_ARGUMENTS[name] ?? name] = value
    const tool = { tool_name: USUAL_TOOLS[call.tool], tool_use_id: call.callID, tool_input: input }
    return fire(event, { session_id: call.sessionID, cwd: directory, ...tool })
  }

  return {
    // The system prompt is built anew for each request, so the brief outlives a compaction.
    "experimental.chat.system.transform": async ({ sessionID }, request) => {
      if (!sessionID) return
      const { additionalContext } = await briefFor(sessionID)
      if (additionalContext) request.system.push(additionalContext)
    },

    "chat.message": async ({ sessionID }, { parts }) => {
      await briefFor(sessionID)
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (typed.length === 0) return
      const prompt = typed.map((part) => part.text).join("\n")
      const { additionalContext } = await fire("UserPromptSubmit", { session_id: sessionID, cwd: directory, prompt })
      if (additionalContext) {
        parts.push({ ...typed[0], id: `prt_${randomUUID()}`, text: additionalContext, synthetic: true })
      }
    },

    "tool.execute.before": async (call, { args }) => {
      const answer = await fireForTool("PreToolUse", call, args)
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
    },

    "tool.execute.after": async (call, result) => {
      const { additionalContext } = await fireForTool("PostToolUse", call, call.args)
      if (additionalContext) result.output += `\n\n${additionalContext}`
    },
  }
}
