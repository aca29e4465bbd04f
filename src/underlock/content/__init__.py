"""From text files to a ruleset. Every complaint names its file and line."""
