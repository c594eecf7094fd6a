"""The JSON API, through which programs play. Its routes, names and codes are public: see docs/api.md."""
