"""Features, the network, its runners, and the decoding that they share."""
