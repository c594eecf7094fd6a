"""A tournament as its pages show it. Each version is rendered once for each language, whoever looks."""
