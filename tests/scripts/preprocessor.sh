#!/bin/bash
# minicc -E gives the tokens that gcc -E gives, on made-up corner cases and on the system's headers.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

support=$ROOT/tests/scripts/support/preprocessor

# One token on each line, so that spacing outside literals doesn't count.
tokens() {
    grep -v '^#pragma \(push\|pop\)_macro' |
        grep -oE '[LuU8]*"(\\.|[^"\\])*"|[LuU]?'\''(\\.|[^'\''\\])*'\''|\.?[0-9]([eEpP][-+]|[[:alnum:]_.])*|[[:alnum:]_]+|\.\.\.|<<=|>>=|[-+<>=&|#:]{2}|[-+*/%^!&|]=|/[/*]|[^[:space:]]' |
        sed -E '/^(\+\+|--|<<|>>|==|&&|\|\||##|::|->|[-+<>&|]=)$/!s/^([-+<>=&|#:])([-+<>=&|#:])$/\1\n\2/'
}

agree() {
    gcc -E -P -w "$@" | tokens >theirs
    "$MINICC" -E -P "$@" | tokens >ours
    [ "$(wc -l <theirs)" -gt 10 ] || fail "gcc printed next to nothing for $*"
    diff -U8 theirs ours >difference || fail "for $*"$'\n'"$(head -60 difference)"
}

for language in c c++; do
    agree -x $language "$support/macros.txt"
    agree -x $language -I "$support/first" -I "$support/second" "$support/conditions.txt"
done

# The system's headers, with both compilers given minicc's predefined macros and search path. What each says
# of its own builtins and attributes rightly differs, so those questions get one answer.
agree_on_headers() {
    local language=$1 folders
    printf '#include <%s>\n' "${@:2}" >headers.txt
    "$MINICC" -x "$language" -E -dM /dev/null | grep -v -e '__STDC_' -e '__cplusplus ' >predefined.h
    printf '#undef %s\n' __has_{feature,extension} >>predefined.h
    printf '#undef %s\n#define %s(x) 0\n' __has_builtin{,} __has_attribute{,} __has_cpp_attribute{,} >>predefined.h
    mapfile -t folders < <("$MINICC" -x "$language" -v -E /dev/null 2>&1 >/dev/null | sed -n 's/^ /-isystem/p')
    agree -x "$language" -nostdinc "${folders[@]}" -include undefine.h -include predefined.h headers.txt
}

gcc -x c++ -E -dM -nostdinc /dev/null | awk '$2 !~ /^__STDC_|^__cplusplus/ { sub(/\(.*/, "", $2); print "#undef", $2 }' >undefine.h
agree_on_headers c {assert,complex,ctype,errno,fenv,float,inttypes,limits,locale,math,setjmp,signal,stdarg,stdatomic}.h \
    {stddef,stdio,stdlib,string,threads,time,wchar,pthread,unistd,fcntl,dlfcn,sys/stat,sys/socket,sys/mman,elf}.h
agree_on_headers c++ algorithm any chrono complex filesystem fstream functional future iostream map random regex variant

# Preprocessed text keeps the places of the original, and preprocessing it again changes nothing.
printf '#include <stdio.h>\n#define TWO(a) a\\\n a\nTWO(\n1)\n\n\n\n\n\n\n\n\n\n\n\n__LINE__ marked\n' >lines.c
"$MINICC" -E lines.c -o lines.i
sed -i 's/marked/__FILE__ __LINE__/' lines.i
mentions '17 "lines.c" 17' "$MINICC" -E -P lines.i
"$MINICC" -E -P -x c "$support/macros.txt" -o once.i
diff <(tokens <once.i) <("$MINICC" -E -P once.i | tokens)
