"""A copy of the whole site in one file, which SQLite and PostgreSQL can both load."""
