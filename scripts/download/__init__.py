"""The steps of `scripts/build_download.py`, which runs them on a Python of the download's version."""
