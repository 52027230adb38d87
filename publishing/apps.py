from django.apps import AppConfig
from django.db.models.signals import pre_delete


class PublishingConfig(AppConfig):
    name = "publishing"

    def ready(self) -> None:
        from publishing import services, store, subjects, views
        from tournaments.services.people.erasing_texts import slug_erased
        from tournaments.views.desk.people.erasing import name_erased
        from tournaments.web.network import COPIES_ONLINE

        COPIES_ONLINE.append(subjects.address_online)
        name_erased.connect(views.tell_sites_out_of_reach)
        for model in store.KINDS.values():
            pre_delete.connect(services.refuse_to_strand, model)
            slug_erased.connect(services.follow_slug, model)
