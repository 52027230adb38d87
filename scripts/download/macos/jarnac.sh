#!/bin/sh
# The `jarnac` command of the download.
folder=$(cd "$(dirname "$0")/../.." && pwd)
python=$folder/program/bin/python3

is_in_quarantine() {
  xattr -p com.apple.quarantine "$python" >/dev/null 2>&1
}

# Whoever opened one of the download's scripts has answered Gatekeeper, which would ask again for each library.
if is_in_quarantine; then
  xattr -dr com.apple.quarantine "$folder/program" "$folder/outils - tools" 2>/dev/null
fi
if is_in_quarantine; then
  echo "macOS bloque le programme dans un dossier en lecture seule. Copiez le dossier dans Documents." >&2
  echo "macOS blocks the program in a read-only folder. Copy the folder to Documents." >&2
  exit 1
fi

# For the processes that Python starts, which -I does not reach.
unset PYTHONHOME PYTHONPATH PYTHONEXECUTABLE
export PYTHONNOUSERSITE=1
exec "$python" -I -c "from jarnac_site.bundled import main; main()" "$@"
