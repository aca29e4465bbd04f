"""From bytes to lines, rows and entries. Nothing here knows what they describe."""
