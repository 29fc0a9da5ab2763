# Turns `fyrd --help` into a manual page.
function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

BEGIN {
    print ".TH FYRD 6 \"\" Fyrd Games"
    print ".SH NAME\nfyrd \\- a medieval real-time strategy game with armies of thousands"
    print ".SH SYNOPSIS"
}
/^(Usage:|      ) fyrd/ {
    print escaped(substr($0, 8)) "\n.br"
    next
}
!described {
    print ".SH DESCRIPTION\nGather, build and advance through four ages, against the computer or over a network."
    described = 1
}
/^$/ { next }
/^  --/ {
    split(substr($0, 3), part, /   */)
    print ".TP\n\\fB" escaped(part[1]) "\\fR"
    if (2 in part)
        print escaped(part[2])
    next
}
/^ / {
    sub(/^ */, "")
    print escaped($0)
    next
}
/^Exit status: / {
    print ".SH EXIT STATUS\n" escaped(substr($0, 14))
    next
}
/\.$/ {
    print escaped($0)
    next
}
{ print ".SH " toupper($0) }
END {
    print ".SH FILES\n.TP\n.I ~/.config/fyrd\nSettings.\n.TP\n.I ~/.local/share/fyrd\nSaves, replays and scenarios."
    print ".TP\n.I ~/.cache/fyrd\nArt that was baked for mods. It is safe to delete."
    print ".SH SEE ALSO\nThe manual, in\n.IR share/doc/fyrd ."
}
