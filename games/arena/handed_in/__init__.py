"""From a download to each student's work: `unpacking` copies it, `students` divides it, and `sources` picks a file."""
