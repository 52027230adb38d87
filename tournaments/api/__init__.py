"""The JSON API for scripts. The docstring of each method describes its call in the OpenAPI schema."""
