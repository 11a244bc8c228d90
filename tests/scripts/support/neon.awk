# From the names that gcc has, and then minicc's headers, to a program that prints a digest of each intrinsic.
# With `every`, it takes only each so manyth.
function bits_of(type) { return match(type, /[0-9]+/) ? substr(type, RSTART, RLENGTH) + 0 : 0 }
function lanes_of(type) { return match(type, /x[0-9]+/) ? substr(type, RSTART + 1, RLENGTH - 1) + 0 : 1 }

# The greatest value that the constant may have.
function greatest(name, result, before) {
    if (name ~ /dot/) return lanes_of(before) / 4 - 1
    if (name ~ /lane|^vext/) return lanes_of(before) - 1
    return name ~ /shl|sli/ ? bits_of(before) - 1 : bits_of(result)
}

function write_call(name, result, types, count, is_least,    i, list, value) {
    for (i = 1; i <= count; i++) {
        value = types[i] ~ /\*/ ? "memory" : "a" i
        if (types[i] == "const int") value = is_least ? name !~ /lane|^vext|shl|sli/ : greatest(name, result, types[i - 1])
        list = list (i > 1 ? ", " : "") value
    }
    if (result == "void") print "        " name "(" list "); add(memory, sizeof memory);"
    else print "        { " result " r = " name "(" list "); add(&r, sizeof r); }"
}

BEGIN { print "#include \"neon.h\"" }
NR == FNR { is_known[$1]; next }
/^__ARM_INLINE/ {
    sub(/^[^ ]+ /, "")
    name = substr($2, 1, index($2, "(") - 1)
    if (!(name in is_known) || seen++ % every) next
    count = split(substr($0, index($0, "(") + 1, index($0, ")") - index($0, "(") - 1), types, /, /)
    print "static __attribute__((noinline)) void test_" name "(void) {\n    for (int round = 0; round < ROUNDS; round++) {"
    has_constant = 0
    for (i = 1; i <= count; i++) {
        sub(/ __.$/, "", types[i])
        type = types[i]
        gsub(/const | \*/, "", type)
        if (type == "int") has_constant = 1
        else if (types[i] ~ /\*/) print "        " type " memory[64 / sizeof(" type ")]; fill(memory, 64, 8, 0);"
        else print "        " type " a" i "; fill(&a" i ", sizeof a" i ", " bits_of(type) ", " (type ~ /float/) * (1 + (name ~ /max|min|^vc[aeglv]/)) ");"
    }
    write_call(name, $1, types, count, 0)
    if (has_constant) write_call(name, $1, types, count, 1)
    print "    }\n    show(\"" name "\");\n}"
    calls = calls "    test_" name "();\n"
}
END { print "int main(void) {\n" calls "}" }
