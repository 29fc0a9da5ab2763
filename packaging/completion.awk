# Turns `fyrd --help` into completion for bash.
/^(Usage:|      ) fyrd [a-z]/ {
    if (!($2 in verbs))
        commands = commands " " $2
    verbs[$2] = verbs[$2] " " $3
}
/^  --/ {
    flags = flags " " $1
    if ($1 == "--map") {
        choices[$1] = substr($0, index($0, $3))
        sub(/, or .*/, "", choices[$1])
        gsub(/,/, "", choices[$1])
    } else if ($2 ~ /^[a-z0-9.]+(\|[a-z0-9._]+)+$/) {
        choices[$1] = $2
        gsub(/\|/, " ", choices[$1])
    }
}
END {
    print "_fyrd() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case ${COMP_WORDS[COMP_CWORD - 1]} in"
    for (flag in choices)
        print "    " flag ") words='" choices[flag] "' ;;"
    for (command in verbs)
        print "    " command ") ((COMP_CWORD == 2)) && words='" verbs[command] "' ;;"
    print "    esac\n    ((COMP_CWORD == 1)) && words='" commands "'"
    print "    [[ $word == -* ]] && words='" flags "'"
    print "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o default -F _fyrd fyrd"
}
