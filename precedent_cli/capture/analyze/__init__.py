"""The one path for having a model read prose: sources go out in a packet, and its answer is checked and stored."""
