"""What runs on a worker's event loop: sockets, and the tasks that keep them true."""
