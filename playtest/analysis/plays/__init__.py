"""Games that were really played: reading them, and setting them beside the bots'."""
