# From llvm-tblgen's records to a row of builtins.c for each intrinsic that is also a builtin.
BEGIN {
    split("i8 h i16 t i32 i i64 x float f double d", words)
    for (i = 1; i in words; i += 2) scalars[words[i]] = words[i + 1]
    split("i8 c 1 i16 s 2 i32 i 4 i64 x 8 f32 f 4 f64 d 8", words)
    for (i = 1; i in words; i += 3) { lanes[words[i]] = words[i + 1]; sizes[words[i]] = words[i + 2] }
}

# The letters of a type, or nothing if it has none.
function letters(type,    lane) {
    gsub(/^\[llvm_|_ty\];$/, "", type)
    if (type == "[];") return "v"
    if (type in scalars) return scalars[type]
    lane = type
    return sub(/^v[0-9]+/, "", lane) && lane in lanes ? "V" substr(type, 2) * sizes[lane] lanes[lane] : ""
}

/^def / { intrinsic = $2; name = "" }
/^  string ClangBuiltinName = "__builtin_ia32_/ { name = $4; gsub(/^"__builtin_ia32_|";$/, "", name) }
/^  list<LLVMType> RetTypes/ && name != "" && letters($4) != "" {
    gsub(/_/, ".", intrinsic)
    printf "CALL(\"%s\", \"%s.\", \"%s\"),\n", name, letters($4), substr(intrinsic, length("int.x86.") + 1)
}
