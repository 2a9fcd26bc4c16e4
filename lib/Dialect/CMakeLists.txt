# One folder a dialect.
