#!/bin/sh
PATH=$(cd "$(dirname "$0")/../program/bin" && pwd):$PATH
jarnac --help
exec "${SHELL:-/bin/zsh}"
