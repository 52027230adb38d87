"""The API's part of the settings.

They are read before Django is ready, so this imports nothing from Django.
"""

from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_SCHEMA_CLASS": "tournaments.api.schema.SchemaWithErrors",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PAGINATION_CLASS": "tournaments.api.paging.Paging",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "tournaments.api.errors.as_response",
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Jarnac Festival",
    "DESCRIPTION": (
        "## Access\n\n"
        "What is public can be read without a token. To write, create a token on the festival's page "
        "and send `Authorization: Bearer TOKEN`. An error has a stable `code` and a `detail` for people.\n\n"
        "A write that would destroy what it was not asked to is refused with `has-consequences`. "
        "Send `Prefer: accept-consequences` to go on regardless, "
        "or `Prefer: no-consequences` to be refused whatever the desk would ask about."
    ),
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "defaultModelsExpandDepth": -1},
}
