"""The web server: it reads each request whole, then hands it to a lane. See docs/mechanisms.md."""
