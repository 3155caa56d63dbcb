"""From a file's bytes to a screened, tidy table."""
