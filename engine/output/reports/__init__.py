"""Reports: `contents` says what each holds, and `document` prints it."""
