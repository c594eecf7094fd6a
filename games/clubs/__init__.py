"""Clubs: a class or an office with one lasting link, a roster of names, a ladder and tournaments."""
