"""The command line, and the plain and JSON front ends."""
