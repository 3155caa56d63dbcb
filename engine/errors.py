"""Errors whose messages are written for the user."""


class InputError(ValueError):
    """Input that is refused. The message names the cause and, where there is one, the fix."""


class NoDesignError(Exception):
    """A sound brief that no mix satisfies. The message gives the reason."""
