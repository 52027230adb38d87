import os
import tempfile

from jarnac_site.translations import compile_catalogue

# Tests must never touch the user's own data folder.
_data_dir = tempfile.TemporaryDirectory(prefix="jarnac-tests-", ignore_cleanup_errors=True)
os.environ["JARNAC_DATA_DIR"] = _data_dir.name
for _name in ("REDIS_URL", "JARNAC_URL", "JARNAC_PROXIES"):
    os.environ.pop(_name, None)
compile_catalogue()

from jarnac_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test's client lists every static file before its first request.
WHITENOISE_AUTOREFRESH = True

# A file, since threads cannot share an in-memory database safely.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir.name}/test.sqlite3"}  # noqa: F405
