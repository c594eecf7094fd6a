"""What need not outlive a restart: messages, presence, rate limits and metrics. In process, or through Redis."""
