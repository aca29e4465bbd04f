"""Events and views as sentences, shared by every front end."""
