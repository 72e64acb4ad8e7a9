# Bash completion for wobble. Subcommands and options come from the program's own help.
# shellcheck shell=bash

_wobble() {
    local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help 2>/dev/null | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\).*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | grep -oP '^  (-\w,)?\K--[\w-]+')
    elif [[ $before =~ ^(open|run|sweep|fit|check|import)$ ]]; then
        words="@scene_names@"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ -n $words && $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}
complete -o default -F _wobble wobble
