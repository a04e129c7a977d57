"""Tool calls as the hosts make them: the hook before, the change itself, and the hook after."""


def shell(world, where, command, **how):
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    return world.hook(where, "pre-tool", **how, **call) + world.hook(where, "post-tool", **how, **call)


def write(world, where, name, content, **how):
    file = where / name
    before = file.read_text("utf-8") if file.exists() else None
    call = {"tool_name": "Write", "tool_input": {"file_path": str(file), "content": content}}
    said = world.hook(where, "pre-tool", **how, **call)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content, "utf-8")
    return said + world.hook(where, "post-tool", **how, **call, tool_response={"originalFile": before})
