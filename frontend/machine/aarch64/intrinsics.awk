# Writes the headers that intrinsics.txt describes, into the current folder. That file explains its notation.
BEGIN {
    split("s int u uint p poly f float", words)
    for (i = 1; i in words; i += 2) kinds[words[i]] = words[i + 1]
    split("8 b 16 h 32 s 64 d", words)
    for (i = 1; i in words; i += 2) size_letters[words[i]] = words[i + 1]
    every = "s8 s16 s32 s64 u8 u16 u32 u64 p8 p16 p64 f16 f32 f64"
    for (i = split(every, words); i; i--) for (width = 64; width <= 128; width += 64) note_vector(words[i], width)
}

# ---- Types ----

function vector_of(suffix, width) { return kinds[substr(suffix, 1, 1)] substr(suffix, 2) "x" width / substr(suffix, 2) "_t" }
function element_of(suffix) { return kinds[substr(suffix, 1, 1)] substr(suffix, 2) "_t" }

function note_vector(suffix, width,    name) {
    name = vector_of(suffix, width)
    suffixes[name] = suffix
    lanes[name] = width / substr(suffix, 2)
    widths[name] = width
}

function llvm_type(suffix, width) {
    return (width ? "v" width / substr(suffix, 2) : "") (suffix ~ /^f/ ? "f" : "i") substr(suffix, 2)
}

# The row's suffix, as the letters after a sigil change it.
function changed(letters,    kind, size) {
    if (letters ~ /o/) return other
    kind = letters ~ /^[suf]/ ? substr(letters, 1, 1) : substr(type, 1, 1)
    if (letters == "x" && kind == "p") kind = "u"
    size = substr(type, 2)
    return kind (letters ~ /w/ ? size * 2 : letters ~ /n/ ? size / 2 : letters ~ /b/ ? 8 : size)
}

function placeholder(word,    sigil, shape, suffix, bits) {
    sigil = substr(word, 1, 1)
    if (word == "#") return width == 128 ? "q" : ""
    if (word == "~") return size_letters[substr(type, 2)]
    if (word == "$T") return substr(type, 1, 1)
    if (word == "$N") return width / substr(type, 2)
    if (word == "$B") return substr(type, 2)
    if (sigil == "@") return changed(substr(word, 2))
    match(word, /[VDQE]/)
    shape = substr(word, RSTART, 1)
    suffix = changed(substr(word, 2, RSTART - 2))
    bits = shape == "V" ? width : shape == "D" ? 64 : shape == "Q" ? 128 : 0
    if (sigil == "%") return llvm_type(suffix, bits)
    if (!bits) return element_of(suffix)
    if (word !~ /[2-4]$/) return vector_of(suffix, bits)
    return substr(vector_of(suffix, bits), 1, length(vector_of(suffix, bits)) - 2) "x" substr(word, length(word)) "_t"
}

# ---- Text ----

function replaced(text, old, new,    done, at) {
    for (; (at = index(text, old)); text = substr(text, at + length(old))) done = done substr(text, 1, at - 1) new
    return done text
}

function expanded(text,    done, start, count) {
    for (; match(text, /[$%][suf]?[wnbox]?[VDQE][2-4]?|@[suf]?[wnbo]?|[$][TNB]|[#~]/); text = substr(text, start + count)) {
        start = RSTART
        count = RLENGTH
        done = done substr(text, 1, start - 1) placeholder(substr(text, start, count))
    }
    return done text
}

# The text once for each number below `count`, which stands for the variable in it.
function repeated(text, variable, count,    list, i) {
    for (i = 0; i < count; i++) list = list (i ? ", " : "") replaced(text, variable, i)
    return list
}

function with_lists(text, count,    start, end) {
    while ((start = index(text, "<:"))) {
        end = index(text, ":>")
        text = substr(text, 1, start - 1) repeated(substr(text, start + 2, end - start - 2), "$k", count) substr(text, end + 2)
    }
    return replaced(text, "$K", count)
}

# A name of one letter gets two underscores, which keep users' macros away from it.
function reserved(text,    done) {
    for (; match(text, /[A-Za-z0-9_]+/); text = substr(text, RSTART + RLENGTH))
        done = done substr(text, 1, RSTART - 1) (RLENGTH == 1 && substr(text, RSTART, 1) ~ /[a-z]/ ? "__" : "") substr(text, RSTART, RLENGTH)
    return done text
}

function letter(position) { return substr("abcde", position, 1) }
function splat(vector, value) { return vector in lanes ? "(" vector "){" repeated(value, "$k", lanes[vector]) "}" : value }
function with_part(name, part) { return match(name, /_[supf][0-9]+$/) ? substr(name, 1, RSTART - 1) part substr(name, RSTART) : name }

# ---- Functions ----

function define(result, name, parameters, body,    types, count, i, list) {
    count = split(parameters, types, /, /)
    for (i = 1; i <= count; i++) list = list (i > 1 ? ", " : "") types[i] " " letter(i)
    if (body ~ /^= /) body = "{ " (result == "void" ? "" : "return (" result ")") "(" substr(body, 3) "); }"
    print "__ARM_INLINE" (feature ? "_FOR(\"" feature "\")" : "") " " result " " name reserved("(" list ") " body) > header
}

function define_base(result, name, parameters, body,    types, i, list, is_bare) {
    if (body ~ /^each /) body = "{ return (" result "){" repeated(substr(body, 6), "$i", lanes[result]) "}; }"
    if (body ~ /^shuffle /)
        body = "= __builtin_shufflevector(a, " (parameters ~ /,/ ? "b" : "a") ", " repeated(substr(body, 9), "$i", lanes[result]) ")"
    sub(/^neon /, "llvm aarch64.neon.", body)
    if (body ~ /^llvm /) {
        is_bare = name ~ /^__/
        print result " " (is_bare ? "" : "__") name "(" parameters ") __asm__(\"llvm." substr(body, 6) "\");" > header
        if (is_bare) return
        for (i = split(parameters, types, /, /); i; i--) list = letter(i) (list ? ", " : "") list
        body = "= __" name "(" list ")"
    }
    define(result, name, parameters, body)
}

# The forms whose last operand is one lane of a vector, or a scalar.
function define_lanes(result, name, parameters, flags, called,    types, count, i, head, list, last, suffix) {
    if (substr(type, 2) == 8) return
    count = split(parameters, types, /, /)
    for (i = 1; i < count; i++) { head = head types[i] ", "; list = list letter(i) ", " }
    last = types[count]
    suffix = last in lanes ? suffixes[last] : type
    if (flags ~ /N/ && last in lanes)
        define(result, with_part(name, "_n"), head element_of(suffix), "= " called "(" list splat(last, letter(count)) ")")
    for (i = 64; flags ~ /L/ && i <= 128; i += 64)
        define(result, with_part(name, i == 64 ? "_lane" : "_laneq"), head vector_of(suffix, i) ", const int",
               "= " called "(" list splat(last, letter(count) "[" letter(count + 1) "]") ")")
}

# The form that reads the upper halves of its narrow operands, or writes that of its narrow result.
function define_high(result, name, parameters, flags,    types, count, i, narrows, head, list, high) {
    narrows = widths[result] == 64
    if (narrows) head = result
    count = split(parameters, types, /, /)
    for (i = 1; i <= count; i++) {
        high = !narrows && types[i] in lanes && widths[types[i]] == 64
        head = head (head ? ", " : "") (high ? vector_of(suffixes[types[i]], 128) : types[i])
        list = list (i > 1 ? ", " : "") (high ? "vget_high_" suffixes[types[i]] "(" letter(i) ")" : letter(i + narrows))
    }
    high = name
    sub(/_/, "_high_", high)
    if (narrows) define(vector_of(suffixes[result], 128), high, head, "= vcombine_" suffixes[result] "(a, " name "(" list "))")
    else define(result, high, head, "= " name "(" list ")")
    define_lanes(result, high, head, flags, high)
}

function scalar_of(name) { return name in lanes ? element_of(suffixes[name]) : name }

function define_scalar(result, name, parameters, flags, called,    types, count, i, head, list, hidden) {
    count = split(parameters, types, /, /)
    for (i = 1; i <= count; i++) {
        head = head (i > 1 ? ", " : "") scalar_of(types[i])
        list = list (i > 1 ? ", " : "") splat(types[i], letter(i))
    }
    hidden = flags ~ /s/ ? "__" : ""
    define(scalar_of(result), hidden name, head, "= " called "(" list ")[0]")
    define_lanes(scalar_of(result), name, head, flags, hidden name)
}

function write_instance(row, flags,    text, open, close_, result, name, parameters) {
    text = expanded(row)
    open = index(text, "(")
    close_ = index(text, ")")
    parameters = substr(text, open + 1, close_ - open - 1)
    result = substr(text, 1, index(text, " ") - 1)
    name = substr(text, length(result) + 2, open - length(result) - 2)
    text = substr(text, close_ + 1)
    sub(/^ +/, "", text)
    define_base(result, name, parameters, text)
    define_lanes(result, name, parameters, flags, name)
    if (flags ~ /H/) define_high(result, name, parameters, flags)
    if (width == 128 || !(flags ~ /[Ss]/ || flags ~ /6/ && type ~ /64/)) return
    split(expanded(replaced(row, "#", "~")), scalar_words, /[ (]/)
    define_scalar(result, scalar_words[2], parameters, flags, name)
}

# ---- Rows ----

# `i8-32,f` becomes `s8 s16 s32 u8 u16 u32 h16 f32 f64`.
function types_of(sets,    parts, i, k, letters, range, size, list) {
    if (sets == "all") return every
    for (i = split(sets, parts, /,/); i; i--) {
        if (parts[i] == "f") parts[i] = "h16-64"
        letters = parts[i] ~ /^i/ ? "su" : substr(parts[i], 1, 1)
        if (split(substr(parts[i], 2), range, /-/) == 1) range[2] = range[1]
        for (k = 1; k <= length(letters); k++)
            for (size = range[1] + 0; size <= range[2] + 0; size *= 2)
                list = list " " (letters == "h" && size > 16 ? "f" : substr(letters, k, 1)) size
    }
    return list
}

function write_row(row, shapes, sets, flags,    types, others, i, k, count) {
    for (i = 1; i <= split(types_of(sets), types); i++) {
        type = types[i]
        feature = sub(/^h/, "f", type) || flags ~ /F/ && type ~ /16/ ? "+fp16" : section_feature
        for (width = shapes ~ /d/ ? 64 : 128; width <= (shapes ~ /q/ ? 128 : 64); width += 64) {
            if (row ~ /[$]K/) for (count = 2; count <= 4; count++) write_instance(with_lists(row, count), flags)
            else if (row !~ /@o/) write_instance(row, flags)
            else for (k = split(every, others); k; k--) if ((other = others[k]) != type) write_instance(row, flags)
        }
    }
}

function write_types(    name, count, tuple) {
    for (count = split(every, words); count; count--) for (width = 64; width <= 128; width += 64) {
        name = vector_of(words[count], width)
        print "typedef __" toupper(substr(name, 1, 1)) substr(name, 2) " " name ";" > header
        for (i = 2; i <= 4; i++) {
            tuple = substr(name, 1, length(name) - 2) "x" i "_t"
            print "typedef struct " tuple " { " name " val[" i "]; } " tuple ";" > header
        }
    }
}

/^(\/\/|$)/ { next }
$1 == "header" { header = $2; section_feature = ""; next }
$1 == "feature" { section_feature = $2; next }
$1 == "types" { write_types(); next }
$1 == "for" { choice_count = split(substr($0, 5), choices, / ; /); next }
$1 == ">" { print substr($0, 3) > header; next }
{
    row = $0
    sub(/^ *[^ ]+ +[^ ]+ +[^ ]+ +/, "", row)
    if (row !~ /[$]1/) write_row(row, $1, $2, $3)
    else for (choice = 1; choice <= choice_count; choice++) {
        split(choices[choice], choice_words)
        write_row(replaced(replaced(row, "$1", choice_words[1]), "$2", choice_words[2]), $1, $2, $3)
    }
}
