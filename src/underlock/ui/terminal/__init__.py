"""Bytes in and out: keys from the terminal, and frames to it."""
