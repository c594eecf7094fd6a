"""The site's pages, and the presentation of a match that pages and sockets share."""
