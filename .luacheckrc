std = "lua54"
max_line_length = 120
exclude_files = { "**/node_modules", "tests/compat/release-*" }
read_globals = { "ai", "chat", "events", "log", "memory", "mind", "mobile", "world" }

files["examples/love_game"] = { std = "luajit+love" }
files["tests/engines"] = { std = "luajit", globals = { "love" } }

-- It declares those globals, with functions that have no bodies.
files["content/lua/wits.d.lua"] = { new_read_globals = {}, globals = read_globals, unused_args = false }
