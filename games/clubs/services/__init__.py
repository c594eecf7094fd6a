"""What members and hosts ask for. Whether they may is for the caller to have checked."""
