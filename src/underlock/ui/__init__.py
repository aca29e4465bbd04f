"""The full screen. Panels draw views into cells, and only the cells that changed are sent."""
