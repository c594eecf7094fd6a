"""Who a browser is, for pages and sockets alike, and the links that lend what it has to another."""
