#!/bin/sh
# Makes the README's animation, fight.webp. It needs ffmpeg.
set -eu
cd "$(dirname "$0")"
reel=$(mktemp -d)
frame=100

# film FRAMES [COMMANDS]: so many twentieths of a second, with the commands before each.
film() {
    for _ in $(seq "$1"); do
        echo "${2:-}; wait 0.05; screenshot $((frame += 1)).png"
    done
}

{
    echo "map arena; god 1; ent_fire npc_* Remove; setpos -200 -20 0; setang 2 0; give shotgun; slot 2"
    echo "spawn npc_companion -150 70 0; wait 0.6"
    echo "spawn npc_grunt 110 -40 0 targetname=first squad=a angle=180"
    echo "spawn npc_heavy 440 -10 0 targetname=second squad=a angle=180 max_hp=80"
    echo "spawn npc_grunt 330 -80 0 squad=a angle=180; spawn npc_grunt 400 120 0 squad=a angle=180"
    echo "spawn npc_grunt 250 430 96 squad=a angle=230; spawn prop_barrel 300 -60 0; wait 0.9"
    echo "+forward"; film 12 "lookat first"
    echo "-forward; +attack"; film 14 "lookat first"
    echo "-attack; +reload"; film 34
    echo "-reload; setang 4 -2; +grenade"; film 12
    echo "-grenade; slot 3"; film 20
    echo "+attack"; film 24 "lookat second"
    echo "-attack"; film 24
} >"$reel/film.cfg"

${SIGHTLINE:-cargo run --} --offscreen 960x540 --user-dir "$reel" --exec "$reel/film.cfg"
ffmpeg -v error -y -framerate 20 -start_number 101 -i "$reel/%d.png" -loop 0 -quality 62 fight.webp
rm -r "$reel"
