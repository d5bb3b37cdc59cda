#!/bin/bash
# Tries a .deb as a user would, in a minimal Debian with no Python and no Qt. Needs root and debootstrap.
#   packaging/linux/try_deb.sh DEB FOLDER
# FOLDER gets the Debian, unless it has one, and window.xwd, a screenshot of the open level.
set -euo pipefail
user_home="/home/Zoë Müller"

as_user() { runuser -u player -- env -i -C "$user_home" HOME="$user_home" LANG=C.UTF-8 PATH=/usr/bin "$@"; }
apt_get() { DEBIAN_FRONTEND=noninteractive apt-get -y -qq --no-install-recommends "$@" >/dev/null; }
work_done() { find "$user_home" -type f -exec md5sum {} + | sort; }

on_screen() {
    neurocade self-test
    neurocade "nivå 1.gdat" &
    timeout 30 xdotool search --sync --onlyvisible --name Neurocade >/dev/null
    timeout 90 sh -c 'until grep -rqs "1.gdat" .local/share/neurocade; do sleep 1; done' # it is a recent file
    sleep 3
    xwd -root -silent >/tmp/window.xwd
    kill $!
    wait $!
}

in_debian() {
    apt_get update
    apt_get install /tmp/neurocade.deb
    if dpkg-query --show | grep -Ei '^(lib)?(python|qt)'; then exit 1; fi
    id player >/dev/null 2>&1 || useradd --create-home --home-dir "$user_home" player
    echo "== Without a display"
    as_user neurocade self-test
    as_user neurocade gde generate --out "nivå 1.gdat"
    as_user neurocade gde train "nivå 1.gdat" --out "ma course.ncrun"
    as_user neurocade export "ma course.ncrun" replay.gif
    echo "== In a real window"
    apt_get install xvfb xauth xdotool x11-apps
    as_user xvfb-run -a -s "-screen 0 1280x720x24" bash /tmp/try_deb.sh on_screen
    echo "== Upgrading and removing"
    before=$(work_done)
    dpkg --install /tmp/neurocade.deb >/dev/null
    apt_get purge neurocade
    test "$(work_done)" = "$before"
    test ! -e /usr/lib/neurocade
    echo "All is well."
}

case ${1:?Usage: try_deb.sh DEB FOLDER} in
in_debian | on_screen) "$1" ;;
*)
    folder=$(realpath -m "${2:?Usage: try_deb.sh DEB FOLDER}")
    [ -e "$folder/etc/debian_version" ] || debootstrap --variant=minbase bookworm "$folder"
    install -m 644 "$1" "$folder/tmp/neurocade.deb"
    install -m 644 "$0" "$folder/tmp/try_deb.sh"
    unshare --fork --pid --mount-proc --root="$folder" bash /tmp/try_deb.sh in_debian
    mv "$folder/tmp/window.xwd" "$folder"
    ;;
esac
