"""Speed, measured beside the peers. `./run bench` starts it; no test depends on it."""
