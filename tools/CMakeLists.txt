# One folder a tool.
