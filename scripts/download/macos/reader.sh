#!/bin/sh
exec "$(dirname "$0")/../program/bin/jarnac" install_photo_model
