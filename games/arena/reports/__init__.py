"""The results: at the prompt, as a marks sheet, and as pages."""
