#!/bin/sh
# Copy the download to the user's own Applications folder, with a shortcut on the desktop.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd -P)
mkdir -p "$HOME/Applications"
target=$(cd "$HOME/Applications" && pwd -P)/Jarnac\ Festival

case $(ps -Aww -o command=) in
*"/Applications/Jarnac Festival/program/bin/python"*)
  echo "Jarnac Festival est en marche. Fermez sa fenêtre, puis réessayez."
  echo "Jarnac Festival is running. Close its window, then try again."
  exit 1
  ;;
esac

# Whole, and then in place of the old one, so that no stale library is left.
rm -rf "$target.part"
cp -RP "$source" "$target.part"
chmod -R u+w "$target.part"
xattr -dr com.apple.quarantine "$target.part" 2>/dev/null || true
rm -rf "$target"
mv "$target.part" "$target"
ln -sf "$target/Jarnac Festival.command" "$HOME/Desktop/Jarnac Festival.command"
echo "Jarnac Festival est installé dans $target, avec un raccourci sur le Bureau."
echo "Jarnac Festival is installed in $target, with a shortcut on the desktop."
