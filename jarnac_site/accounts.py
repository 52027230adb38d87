"""Accounts, and the links that sign someone in without a password."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone

from tournaments.models import SignInLink
from tournaments.services.setup.staff import digest

LINK_LIFE = timedelta(minutes=10)
RESCUE_LIFE = timedelta(hours=2)


def owner() -> User | None:
    return User.objects.filter(is_superuser=True).order_by("pk").first()


def user_called(name: str) -> User | None:
    """Find a user by name, in any letter case. SQLite cannot do that for accented letters."""
    alike = [user for user in User.objects.all() if user.username.casefold() == name.casefold()]
    return next((user for user in alike if user.username == name), alike[0] if alike else None)


def new_link(user: User | None) -> str:
    """Make a link that works once, and return its path. With no user, it creates the owner's account."""
    SignInLink.objects.filter(expires_at__lte=timezone.now()).delete()
    secret = secrets.token_urlsafe(24)
    SignInLink.objects.create(user=user, digest=digest(secret), expires_at=timezone.now() + LINK_LIFE)
    return reverse("signin_link", args=[secret])


def find_link(secret: str) -> SignInLink | None:
    link = SignInLink.objects.filter(digest=digest(secret), expires_at__gt=timezone.now()).first()
    return None if link and not link.user and owner() else link


def use_up(link: SignInLink) -> bool:
    """Delete the link, and return False if another request was quicker."""
    return bool(SignInLink.objects.filter(pk=link.pk).delete()[0])


def rescue_link() -> str:
    """Make the path of the page that replaces a damaged database. It is signed, as nothing can be stored."""
    return reverse("rescue", args=[signing.dumps(None, salt="rescue")])


def is_rescue_path(path: str) -> bool:
    if not path.startswith("/rescue/"):  # The server asks for every poll, and resolving is slow.
        return False
    try:
        signing.loads(resolve(path).kwargs["signed"], salt="rescue", max_age=RESCUE_LIFE)
    except (Resolver404, KeyError, signing.BadSignature):
        return False
    return True


def recreate_owner(username: str, password_hash: str) -> User:
    """Give the site an owner after restoring a backup with none, such as one made by commands alone."""
    details = {"is_superuser": True, "password": password_hash}
    return User.objects.update_or_create(username=username, defaults=details)[0]
