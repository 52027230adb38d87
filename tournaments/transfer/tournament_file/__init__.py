"""One whole tournament as one file: its tables, its writer and its checker. See docs/tournament-file.md."""
