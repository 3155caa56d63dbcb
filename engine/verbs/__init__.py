"""The command line's verbs. Results go to standard output as CSV, and findings to standard error."""
