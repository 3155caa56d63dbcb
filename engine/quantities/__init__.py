"""The glossary's entries, by subject. Everything else looks them up through `engine.glossary`."""
