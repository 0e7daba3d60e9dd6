#!/usr/bin/env bash
# Plays in a real terminal: tests/terminal/play.sh PATH/TO/puzzle-engine
# It needs tmux, and starts a server of its own in a temporary folder.
set -euo pipefail

binary=$(realpath "${1:?give the path of the puzzle-engine binary}")
folder=$(mktemp -d)
cd "$folder"
export LC_ALL=C.UTF-8
unset TMUX NO_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM

term() { tmux -u -f /dev/null -S "$folder/tmux" "$@"; }
trap 'term kill-server 2>/dev/null || true; rm -rf "$folder"' EXIT

screen() { term capture-pane -p; }
keys() { term send-keys "$@"; }
shows() { grep -qF -- "$1" <<<"$(screen)"; }
lacks() { ! shows "$1"; }
has_colour() { grep -q '\[48;5;' <<<"$(term capture-pane -p -e)"; }
# Whether it is on the alternate screen, reports the mouse, and shows the cursor.
modes_are() { [ "$(term display-message -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}')" = "$1" ]; }

fail() {
  echo "FAILED: $1" >&2
  screen >&2
  exit 1
}

wait_until() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "waited in vain for: $*"
    sleep 0.05
  done
}

see() { wait_until shows "$1"; }

# Sends a mouse event at the first character of a text: M presses the button, and m lets it go.
mouse() {
  local text=$1 action=$2 row=0 line before
  while IFS= read -r line; do
    row=$((row + 1))
    if [[ $line == *"$text"* ]]; then
      before=${line%%"$text"*}
      keys -l "$(printf '\033[<0;%d;%d%s' $((${#before} + 1)) "$row" "$action")"
      return
    fi
  done <<<"$(screen)"
  fail "nothing to click on: $text"
}

click() {
  mouse "$1" M
  keys -l $'\033[<0;1;1m'
}

begin() {
  echo "- $1"
  rm -f status
  keys "clear; stty -g >before; $2; code=\$?; stty -g >after; echo \$code >status" Enter
}

ends_with() {
  wait_until test -s status
  [ "$(cat status)" = "$1" ] || fail "the exit code is $(cat status), not $1"
  cmp -s before after || fail "the terminal's settings were not restored"
  wait_until modes_are 001
}

mkdir bin
ln -s "$binary" bin/puzzle-engine
term new-session -d -x 80 -y 24 "PATH='$folder/bin':\$PATH PS1='$ ' bash --norc --noprofile"

printf '%s\n' '######' '#@ $.#' '######' '' '#######' '#@ $ .#' '#     #' '#######' >pack.txt
printf '%s\n' 'HMM H' '   M ' '  HW ' '     ' 'H   H' >jumpin.txt

begin 'the keyboard' 'puzzle-engine play sokoban pack.txt'
see 'optimum 2'
wait_until modes_are 110
has_colour || fail 'the board has no colour'
keys Up && see "Can't move up"
keys Right && see 'moves so far 1'
keys u && see 'moves so far 0'
keys y && see 'moves so far 1'
keys h && see 'Hint: R'
keys Enter && see 'Solved at cost 2, which is optimal'
keys n && see 'level 2 of 2'
keys Down Right Right Right Up Left Left && see "can't be solved from here"
keys r && see 'moves so far 0'
keys s && see 'Solved at cost 3'
keys q && ends_with 0
see '; pack.txt, level 1: solved at cost 2'
see 'rRR'

begin 'the mouse, with the moves sent to a file' 'puzzle-engine play jumpin jumpin.txt >moves.txt'
see 'optimum 2'
click '↑' && see 'steps so far 1'
click 'undo' && see 'steps so far 0'
click 'W↑' && see 'steps so far 1'
mouse ' W ' M && mouse '←' m && see 'Solved at cost 2'
click 'quit' && ends_with 0
[ "$("$binary" check jumpin jumpin.txt --moves-file moves.txt)" = 'valid: solved at cost 2' ] ||
  fail "check refuses the moves: $(cat moves.txt)"

printf '#@%*s$.#\n' 60 '' | awk '{ wall = $0; gsub(/./, "#", wall); print wall; print; print wall }' >long.txt
begin 'a large board, resizing, and Ctrl-C' 'puzzle-engine play sokoban - <long.txt'
see 'more →'
keys -N 60 Right && see 'moves so far 60' && see 'more ←'
term resize-window -x 20 -y 6 && see 'The window is too'
term resize-window -x 40 -y 16 && see 'moves so far 60 · optimum 61' && see '[@]'
term resize-window -x 250 -y 24 && see 'best from here 61' && wait_until lacks 'more'
term resize-window -x 80 -y 24 && see 'more ←'
keys C-c && ends_with 130
see 'not solved; cost so far 60'

echo 'Rules(format: 1, extends: "sokoban", name: "Base")' >base.ron
echo 'Rules(format: 1, extends: "base.ron")' >mine.ron
printf '%s\n' '######' '#@ $.#' '######' >board.txt
begin 'editing the files' 'puzzle-engine play mine.ron board.txt'
see 'optimum 2'
keys Right && see 'moves so far 1'
printf '%s\n' '########' '#@ $  .#' '########' >saved && mv saved board.txt
see 'Reloaded' && see 'optimum 4' && see 'moves so far 1'
echo 'Rules(format: 1, extends: "base.ron", nmae: "Mine")' >mine.ron
see 'mine.ron:1:'
keys Escape && see 'optimum 4'
echo 'Rules(format: 1, extends: "base.ron")' >mine.ron && see 'Reloaded'
echo 'Rules(format: 1, extends: "sokoban", name: "Edited base")' >base.ron && see 'Edited base'
printf '%s\n' '########' '#@ $ ?.#' '########' >board.txt && see 'board.txt:2:6'
printf '%s\n' '#######' '#@ $ .#' '#######' >board.txt && see 'optimum 3' && see 'moves so far 1'
keys q && ends_with 0

printf '%s\n' '24 23 22 21 20' '19 18 17 16 15' '14 13 12 11 10' '9 8 7 6 5' '4 3 2 1 0' >hard.txt
begin 'a search that goes on, and a signal' \
  "sh -c 'echo \$\$ >pid; exec puzzle-engine play tiles hard.txt --max-memory 300M'"
see 'steps so far 0'
keys Down Right && see 'steps so far 2'
kill -TERM "$(cat pid)" && ends_with 130

begin 'no terminal' 'puzzle-engine play jumpin jumpin.txt </dev/null'
ends_with 2
see 'needs a terminal'

begin 'solve on a terminal' 'puzzle-engine solve jumpin jumpin.txt'
ends_with 0
see 'HMM H'
has_colour || fail 'the board has no colour'

begin 'solve into a pipe' 'puzzle-engine solve jumpin jumpin.txt | cat'
ends_with 0
see 'HMM H'
! has_colour || fail 'piped output has colour'

begin 'the progress of a long solve, and Ctrl-C' 'puzzle-engine solve tiles hard.txt --algorithm idastar'
see ' states, '
keys C-c && ends_with 130
see 'the search was interrupted'
lacks ' states, ' || fail 'the progress line was left on the screen'

echo 'all passed'
