"""Looking back over a run. Each choice is judged from the view in which it was made, so bad luck is no mistake."""
