"""The ZIP and the installer for 64-bit Windows."""
