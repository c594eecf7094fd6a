"""Websockets: a consumer for each page, a room for each match, and one hub for the worker."""
