"""From a download to each student's player: `unpacking` copies it, `students` divides it, `choosing` picks a file."""
