#!/bin/sh
# What the organiser double-clicks. It runs `jarnac serve` with its own options, and keeps an error on screen.
jarnac=$(dirname "$(readlink -f "$0")")/program/bin/jarnac

echo "Cette version pour Mac n’a jamais été lancée sur un Mac. Faites un essai avant le tournoi."
echo "This download for the Mac has never been run on a Mac. Rehearse before the tournament."
echo
# The server hears the same signals, and must be waited for while it makes its last backup.
trap 'is_stopped=yes' INT HUP
if [ ! -x "$jarnac" ]; then
  echo "Le dossier « program » manque. Ouvrez de nouveau le fichier ZIP, et laissez ce fichier dans son dossier."
  echo "The folder “program” is missing. Open the ZIP file again, and leave this file in its folder."
elif [ "$(uname -sm)" = "Darwin x86_64" ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" != 1 ]; then
  echo "Cette version demande un Mac à puce Apple. Sur un Mac Intel, installez Python, et lancez run.py."
  echo "This download needs a Mac with Apple silicon. On an Intel Mac, install Python, and start run.py."
elif "$jarnac" serve "$@" || [ -n "${is_stopped:-}" ]; then
  exit 0
fi
trap - INT HUP
printf '\nAppuyez sur Entrée pour fermer.\nPress Enter to close.\n'
read -r _
exit 1
