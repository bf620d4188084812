"""Self-study: a practice run, saved progress, what to practise next, and the mock exam."""
