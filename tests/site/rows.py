"""All that a backup carries, to compare before and after."""

from jarnac_site.storage.rows import stored_models


def every_row():
    return {
        model: [row | {"revision": None} for row in model.objects.order_by("pk").values()]
        for model in stored_models()
    }
