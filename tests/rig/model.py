"""A scripted stand-in for the Anthropic Messages API, the OpenAI Responses API and the Gemini API.

A script is a list of steps, and a request takes the first unused step that fits it:

    {"text": "..."}                     an assistant message
    {"tool": "Bash", "input": {...}}    a tool call; a string input is a Responses custom tool call

A step may add "when" (it fits only a request that holds this text), "namespace" (of a Responses tool), "delay"
(seconds) and "tokens" (the input size to report). A request that offers no tools, such as one for a title, takes only
steps with "when". "find" is a pattern to look for in the request; what it matches replaces {found} in the step.
With no step that fits, the answer is "done".
"""

import json
import re
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def anthropic_reply(step, uid):
    """The whole message, and the same message as stream events."""
    if "tool" in step:
        block = {"type": "tool_use", "id": f"toolu_{uid}", "name": step["tool"], "input": step["input"]}
        opening, stop = block | {"input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    else:
        block = {"type": "text", "text": step["text"]}
        opening, stop = block | {"text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": step["text"]}
    usage = {"input_tokens": step.get("tokens", 100), "output_tokens": 10}
    whole = {"id": f"msg_{uid}", "type": "message", "role": "assistant", "model": "mock", "usage": usage}
    whole |= {"content": [block], "stop_reason": stop, "stop_sequence": None}
    return whole, [
        {"type": "message_start", "message": whole | {"content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": opening},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop, "stop_sequence": None}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_item(step, uid):
    if "tool" not in step:
        content = [{"type": "output_text", "text": step["text"]}]
        return {"type": "message", "role": "assistant", "id": f"msg_{uid}", "content": content}
    call = {"call_id": f"call_{uid}", "name": step["tool"]}
    if "namespace" in step:
        call["namespace"] = step["namespace"]
    if isinstance(step["input"], str):
        return call | {"type": "custom_tool_call", "input": step["input"]}
    return call | {"type": "function_call", "arguments": json.dumps(step["input"])}


def openai_reply(step, uid):
    """The whole response, and the same response as stream events."""
    item, tokens = openai_item(step, uid), step.get("tokens", 100)
    usage = {"input_tokens": tokens, "output_tokens": 10, "total_tokens": tokens + 10}
    whole = {"id": f"resp_{uid}", "status": "completed", "output": [item], "usage": usage}
    return whole, [
        {"type": "response.created", "response": {"id": whole["id"]}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": whole},
    ]


def gemini_reply(step, uid):
    """The whole response, which is also the only event of its stream."""
    part = {"functionCall": {"name": step["tool"], "args": step["input"]}} if "tool" in step else {"text": step["text"]}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    tokens = step.get("tokens", 100)
    usage = {"promptTokenCount": tokens, "candidatesTokenCount": 10, "totalTokenCount": tokens + 10}
    whole = {"responseId": uid, "candidates": [candidate], "usageMetadata": usage}
    return whole, [whole]


REPLIES = {
    "messages": anthropic_reply,
    "responses": openai_reply,
    "generateContent": gemini_reply,
    "streamGenerateContent": gemini_reply,
}


def server_sent(event):
    heading = f"event: {event['type']}\n" if "type" in event else ""
    return f"{heading}data: {json.dumps(event)}\n\n"


def filled_in(step, raw):
    if "find" not in step:
        return step
    return json.loads(json.dumps(step).replace("{found}", re.search(step["find"], raw)[0]))


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self, port, steps):
        super().__init__(("127.0.0.1", port), Handler)
        self.steps = list(steps)
        self.requests = []
        self.lock = threading.Lock()

    def answer(self, raw, body):
        offers_tools = bool(body.get("tools")) or '"additional_tools"' in raw
        with self.lock:
            self.requests.append(body)
            for index, step in enumerate(self.steps):
                if step["when"] in raw if "when" in step else offers_tools:
                    return filled_in(self.steps.pop(index), raw)
        return {"text": "done"}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        """Keeps the client's stderr free of access lines."""

    def reply(self, status, text, kind="application/json"):
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.reply(404, "{}")

    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        endpoint = self.path.partition("?")[0].rpartition("/")[2].rpartition(":")[2]
        if endpoint == "count_tokens":
            return self.reply(200, json.dumps({"input_tokens": len(raw) // 4}))
        if endpoint not in REPLIES:
            return self.reply(404, "{}")
        body = json.loads(raw)
        step = self.server.answer(raw, body)
        time.sleep(step.get("delay", 0))
        whole, events = REPLIES[endpoint](step, uuid.uuid4().hex[:16])
        if not body.get("stream") and endpoint != "streamGenerateContent":
            return self.reply(200, json.dumps(whole))
        stream = "".join(map(server_sent, events))
        return self.reply(200, stream, "text/event-stream")
