"""What the formats' editors share."""
