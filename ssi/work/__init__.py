"""What people did, as events, and the logs that keep them. Nothing here knows of SSI's model."""
