"""From a required stiffness back to a mix."""
