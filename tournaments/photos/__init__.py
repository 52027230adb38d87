"""Photos of scoresheets: their routes, views, API and services. The reader itself is in `games.photos`."""
