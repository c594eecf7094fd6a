"""The site's pages: views and their forms."""
