"""Who a browser is, for pages and sockets alike."""
