#!/usr/bin/env bash
# Writes the manual page of the given wobble program, from its help.
set -euo pipefail
wobble=$1

# One subcommand's help as roff.
section() {
    "$wobble" "$1" --help | sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        NR == 1 { summary = $0; next }
        /^Usage: / { print ".SS " substr($0, 8) "\n" summary "."; next }
        /^Examples:/ { print ".PP\nExamples:"; examples = 1; next }
        /^[A-Z]/ || /^$/ || /^  \\-h,/ { next }
        examples { print ".IP \"\" 2\n\\&" substr($0, 3); next }
        /^  [^ ]/ {
            $0 = substr($0, 3)
            split($0, parts, /  +| REQUIRED +/)
            print ".TP\n.B " parts[1]
            $0 = substr($0, length(parts[1]) + 1)
        }
        { sub(/^ *(REQUIRED)? */, ""); if ($0 != "") print "\\&" $0 }'
}

cat <<ROFF
.TH WOBBLE 1 "" "$("$wobble" --version)" "User Commands"
.nh
.ad l
.SH NAME
wobble \- a 2D soft-body sandbox, physics lab and chase game
.SH SYNOPSIS
.B wobble
.RI [ FILE ]
.br
.B wobble
.I SUBCOMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
With no subcommand, Wobble opens its window: at the menu, or with a scene, a drawing or a recording.
Only that,
.B play
and
.B learn
need a display. Data goes to standard output, and progress and warnings to standard error.
.SH SUBCOMMANDS
ROFF
for command in $("$wobble" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\).*/\1/p'); do
    section "$command"
done
cat <<'ROFF'
.SH EXIT STATUS
0 when done, 1 when a verification failed, and 2 for bad usage or input.
.SH FILES
.TP
.I $XDG_DATA_HOME/wobble/
Scores, your own arenas, and recordings made in the window.
.TP
.I $XDG_STATE_HOME/wobble/
Unsaved work, and the list of recent files.
.TP
.I $XDG_CONFIG_HOME/wobble/
Settings.
.SH SEE ALSO
The full manual is in
.IR share/doc/wobble ,
under the prefix that Wobble was installed to.
ROFF
