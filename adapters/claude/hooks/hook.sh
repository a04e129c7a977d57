#!/bin/sh
# The hook as ACR installs it: hook.sh EVENT. ACR copies it to hooks/<package>__<id>/, away from the skills.
here=${0%/*}
folder=${here##*/}
for skill in "$here/../skills/precedent" "$here/../../skills/${folder%__*}__precedent"; do
  [ -r "$skill/scripts/precedent" ] && exec sh "$skill/scripts/precedent" hook "$@"
done
exit 0
