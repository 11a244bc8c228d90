// Every option, in minicc's own spelling, gcc's, clang's and nvcc's.
#include "tools/minicc/option_table.h"

#define FIELD(name) offsetof(Options, name)
#define HEADING(text) {"", TAKES_NOTHING, NULL, 0, NULL, text}
#define UNLISTED NULL, NULL

// clang-format off
const Option option_table[] = {
    HEADING("Stages and files"),
    {"o output-file", TAKES_JOINED_VALUE, set_string, FIELD(output), "-o FILE", "where to write; - is standard output"},
    {"odir output-directory", TAKES_VALUE, set_string, FIELD(output_folder), UNLISTED},
    {"x", TAKES_JOINED_VALUE, set_language, 0, "-x LANGUAGE", "c, c++, cuda (or cu), cl, or none to go by extension"},
    {"E preprocess", TAKES_NOTHING, set_stage, STAGE_PREPROCESS, "-E", "only preprocess; -P omits line markers, -dM lists macros"},
    {"P", TAKES_NOTHING, set_true, FIELD(no_line_markers), UNLISTED},
    {"dM", TAKES_NOTHING, set_true, FIELD(print_macros), UNLISTED},
    {"fsyntax-only", TAKES_NOTHING, set_stage, STAGE_SYNTAX, "-fsyntax-only", "only check"},
    {"S", TAKES_NOTHING, set_stage, STAGE_ASSEMBLY, "-S", "write assembly; PTX for OpenCL or with --cuda-device-only"},
    {"ptx fatbin", TAKES_NOTHING, set_stage, STAGE_PTX, "-ptx", "write the device side as PTX"},
    {"emit-llvm", TAKES_NOTHING, set_true, FIELD(emit_llvm), "-emit-llvm", "write LLVM IR as text"},
    {"c compile dw device-w", TAKES_NOTHING, set_stage, STAGE_OBJECT, "-c", "write an object file"},
    {"dc device-c", TAKES_NOTHING, set_device_object, 0, "-dc", "the same as -c -rdc=true"},
    {"dlink device-link", TAKES_NOTHING, set_stage, STAGE_DEVICE_LINK, "-dlink", "write the (empty) device-link object that nvcc builds expect"},
    {"lib", TAKES_NOTHING, set_stage, STAGE_ARCHIVE, "-lib", "write a static library"},
    {"optf options-file", TAKES_VALUE, add_options_files, 0, "@FILE", "read more options from a file"},

    HEADING("Language"),
    {"std", TAKES_VALUE, set_standard, 0, "-std=LEVEL", "c89 to c17, c++11 to c++17, or their gnu forms"},
    {"cl-std", TAKES_VALUE, set_opencl_standard, 0, "-cl-std=LEVEL", "CL1.2 (the default) or CL3.0"},
    {"fpermissive", TAKES_NOTHING, set_true, FIELD(dialect.permissive), "-fpermissive", "accept what nvcc lets through"},
    {"fno-permissive", TAKES_NOTHING, set_false, FIELD(dialect.permissive), UNLISTED},
    {"fexceptions", TAKES_NOTHING, set_true, FIELD(dialect.exceptions), UNLISTED},
    {"fno-exceptions noeh no-exceptions", TAKES_NOTHING, set_false, FIELD(dialect.exceptions), "-fno-exceptions", "no C++ exceptions"},
    {"frtti", TAKES_NOTHING, set_true, FIELD(dialect.rtti), UNLISTED},
    {"fno-rtti", TAKES_NOTHING, set_false, FIELD(dialect.rtti), "-fno-rtti", "no run-time type information"},
    {"funsigned-char fno-signed-char", TAKES_NOTHING, set_true, FIELD(dialect.unsigned_char), "-funsigned-char", "plain char is unsigned"},
    {"fsigned-char fno-unsigned-char", TAKES_NOTHING, set_false, FIELD(dialect.unsigned_char), UNLISTED},
    {"fopenmp", TAKES_OPTIONAL_VALUE, set_true, FIELD(openmp), "-fopenmp", "accept OpenMP, and run it on one thread"},
    {"faligned-new", TAKES_NOTHING, set_yes, FIELD(aligned_new), "-faligned-new", "C++17's new for over-aligned types, at any level"},
    {"fno-aligned-new", TAKES_NOTHING, set_no, FIELD(aligned_new), UNLISTED},
    {"fcommon", TAKES_NOTHING, set_true, FIELD(dialect.common_symbols), "-fcommon", "merge C's tentative definitions across files"},
    {"fno-common", TAKES_NOTHING, set_false, FIELD(dialect.common_symbols), UNLISTED},
    {"fno-builtin", TAKES_NOTHING, set_true, FIELD(dialect.no_builtin), "-fno-builtin[-NAME]", "assume nothing about the C library's functions"},
    {"fbuiltin", TAKES_NOTHING, set_false, FIELD(dialect.no_builtin), UNLISTED},
    {"fno-builtin-", TAKES_SUFFIX, add_string, FIELD(no_builtin_names), UNLISTED},
    {"fno-delete-null-pointer-checks", TAKES_NOTHING, set_true, FIELD(dialect.keeps_null_checks), "-fno-delete-null-pointer-checks", "an object may lie at address 0"},
    {"fdelete-null-pointer-checks", TAKES_NOTHING, set_false, FIELD(dialect.keeps_null_checks), UNLISTED},
    {"cl-single-precision-constant", TAKES_NOTHING, set_true, FIELD(dialect.single_precision_constants), UNLISTED},

    HEADING("Preprocessor"),
    {"D define-macro", TAKES_JOINED_LIST, define_macro, 0, "-D NAME[=VALUE]", "define a macro"},
    {"U undefine-macro", TAKES_JOINED_LIST, undefine_macro, 0, "-U NAME", "undefine a macro"},
    {"I include-path", TAKES_JOINED_LIST, add_string, FIELD(user_folders), "-I FOLDER", "search for headers; also -iquote, -isystem, -idirafter"},
    {"iquote", TAKES_JOINED_VALUE, add_string, FIELD(quoted_folders), UNLISTED},
    {"isystem system-include", TAKES_JOINED_LIST, add_string, FIELD(system_folders), UNLISTED},
    {"idirafter", TAKES_JOINED_VALUE, add_string, FIELD(late_folders), UNLISTED},
    {"include pre-include", TAKES_JOINED_LIST, add_string, FIELD(forced_includes), "-include FILE", "read a header first"},
    {"nostdinc", TAKES_NOTHING, set_true, FIELD(no_standard_includes), "-nostdinc", "search no standard folders; also -nostdinc++"},
    {"nostdinc++", TAKES_NOTHING, set_true, FIELD(no_cplusplus_includes), UNLISTED},
    {"libstdcxx-headers", TAKES_VALUE, set_string, FIELD(libstdcxx_headers), "--libstdcxx-headers=FOLDER", "use the libstdc++ whose <vector> is there"},
    {"gcc-install-dir", TAKES_VALUE, set_string, FIELD(gcc_folder), "--gcc-install-dir=FOLDER", "use the gcc whose crtbegin.o is there"},
    {"M generate-dependencies", TAKES_NOTHING, set_dependencies, 0, "-M, -MM", "write a rule for make, with or without system headers"},
    {"MM generate-nonsystem-dependencies", TAKES_NOTHING, set_dependencies, DEPENDENCIES_OF_USER_ONLY, UNLISTED},
    {"MD generate-dependencies-with-compile", TAKES_NOTHING, set_dependencies, DEPENDENCIES_BESIDE_OUTPUT, "-MD, -MMD", "the same, while compiling; also -MF, -MT, -MQ, -MP"},
    {"MMD generate-nonsystem-dependencies-with-compile", TAKES_NOTHING, set_dependencies, DEPENDENCIES_BESIDE_OUTPUT | DEPENDENCIES_OF_USER_ONLY, UNLISTED},
    {"MF dependency-output", TAKES_JOINED_VALUE, set_string, FIELD(dependencies.file), UNLISTED},
    {"MT dependency-target-name", TAKES_JOINED_VALUE, add_string, FIELD(dependencies.targets), UNLISTED},
    {"MQ", TAKES_JOINED_VALUE, add_dependency_target, 0, UNLISTED},
    {"MP generate-dependency-targets", TAKES_NOTHING, set_true, FIELD(dependencies.adds_phony_targets), UNLISTED},
    {"pthread", TAKES_NOTHING, add_macro, (size_t)"_REENTRANT", UNLISTED},

    HEADING("Devices"),
    {"arch gpu-architecture offload-arch cuda-gpu-arch", TAKES_VALUE, set_architecture, 0, "-arch=sm_NN", "the oldest GPU to run on (sm_75); also -gencode"},
    {"gencode generate-code", TAKES_VALUE, set_code_generation, 0, UNLISTED},
    {"devices", TAKES_VALUE, set_devices, 0, "--devices=LIST", "gpu, cpu or gpu,cpu (the default)"},
    {"cuda-host-only", TAKES_NOTHING, set_true, FIELD(host_only), "--cuda-host-only", "compile only the host side"},
    {"cuda-device-only fcuda-is-device", TAKES_NOTHING, set_true, FIELD(device_only), "--cuda-device-only", "compile only the device side"},
    {"cuda-path", TAKES_VALUE, set_string, FIELD(cuda_path), "--cuda-path=FOLDER", "the CUDA toolkit to use, or none"},
    {"nocudainc nogpuinc cl-no-stdinc", TAKES_NOTHING, set_true, FIELD(no_cuda_includes), "-nocudainc", "leave out the implicit headers"},
    {"nocudalib nogpulib", TAKES_NOTHING, set_true, FIELD(link.no_cuda_library), "-nocudalib", "use neither libdevice nor the runtime library"},
    {"rdc relocatable-device-code", TAKES_VALUE, set_boolean, FIELD(dialect.relocatable_device_code), "-rdc=true", "let device code refer to other files"},
    {"fgpu-rdc fcuda-rdc", TAKES_NOTHING, set_true, FIELD(dialect.relocatable_device_code), UNLISTED},
    {"fgpu-defer-diag", TAKES_NOTHING, set_true, FIELD(dialect.defer_overload_errors), "-fgpu-defer-diag", "report overload errors only in code that is emitted"},
    {"fgpu-exclude-wrong-side-overloads", TAKES_NOTHING, set_true, FIELD(dialect.exclude_wrong_side_overloads), "-fgpu-exclude-wrong-side-overloads", "prefer any overload of the side being compiled"},
    {"default-stream", TAKES_VALUE, set_default_stream, 0, UNLISTED},
    {"maxrregcount", TAKES_VALUE, set_number, FIELD(codegen.maximum_registers), "-maxrregcount=N", "limit each GPU thread's registers"},
    {"use_fast_math cl-fast-relaxed-math cl-unsafe-math-optimizations", TAKES_NOTHING, set_fast_math, 0, "--use_fast_math", "faster, less exact device math; also -ftz, -prec-div, -prec-sqrt, -fmad"},
    {"ftz", TAKES_VALUE, set_boolean, FIELD(codegen.flush_denormals), UNLISTED},
    {"cl-denorms-are-zero", TAKES_NOTHING, set_true, FIELD(codegen.flush_denormals), UNLISTED},
    {"prec-div", TAKES_VALUE, set_boolean, FIELD(codegen.precise_division), UNLISTED},
    {"prec-sqrt", TAKES_VALUE, set_boolean, FIELD(codegen.precise_square_root), UNLISTED},
    {"fmad", TAKES_VALUE, set_boolean, FIELD(codegen.fuse_multiply_add), UNLISTED},
    {"lineinfo generate-line-info G device-debug", TAKES_NOTHING, set_true, FIELD(codegen.line_info), "-lineinfo", "source lines in the PTX"},
    {"Xptxas ptxas-options", TAKES_VALUE, add_ptxas_options, 0, UNLISTED},

    HEADING("Code"),
    {"O", TAKES_SUFFIX, set_optimization, 0, "-O0 ... -O3, -Os", "optimise host code and CPU kernels; GPU code always is"},
    {"optimize", TAKES_VALUE, set_optimization, 0, UNLISTED},
    {"g g0 g1 g2 g3 ggdb ggdb3 gdwarf gdwarf-2 gdwarf-3 gdwarf-4 gdwarf-5 debug", TAKES_NOTHING, set_debug_info, 0, "-g", "debugging information"},
    {"ffile-prefix-map fdebug-prefix-map fmacro-prefix-map", TAKES_VALUE, add_prefix_map, 0, "-ffile-prefix-map=OLD=NEW", "rewrite the paths in __FILE__ and debugging information"},
    {"march", TAKES_VALUE, set_host_cpu, 0, "-march=CPU", "the processor to run on, such as native"},
    {"fPIC fpic", TAKES_NOTHING, set_true, FIELD(codegen.position_independent), "-fPIC", "code for a shared library"},
    {"fvisibility", TAKES_VALUE, set_visibility, 0, "-fvisibility=hidden", "hide symbols by default"},
    {"fstrict-aliasing", TAKES_NOTHING, set_true, FIELD(codegen.strict_aliasing), UNLISTED},
    {"fno-strict-aliasing", TAKES_NOTHING, set_false, FIELD(codegen.strict_aliasing), "-fno-strict-aliasing", "any pointer may alias any object"},
    {"fwrapv fno-strict-overflow", TAKES_NOTHING, set_true, FIELD(codegen.wrapping_overflow), "-fwrapv", "signed overflow wraps"},
    {"ffast-math", TAKES_NOTHING, set_true, FIELD(codegen.host_fast_math), "-ffast-math", "faster, less exact host math"},
    {"fno-fast-math", TAKES_NOTHING, set_false, FIELD(codegen.host_fast_math), UNLISTED},
    {"fsanitize", TAKES_VALUE, set_sanitizer, 0, "-fsanitize=kernel", "on the CPU device, stop at bad accesses, races and mismatched barriers"},
    {"fverify-ir", TAKES_NOTHING, set_true, FIELD(codegen.verify), "-fverify-ir", "run LLVM's verifier on the generated code"},
    {"Xcompiler compiler-options", TAKES_VALUE, add_host_options, 0, "-Xcompiler LIST", "gcc's options, as nvcc takes them"},

    HEADING("Linking"),
    {"l library", TAKES_JOINED_LIST, add_library, 0, "-l NAME", "link a library"},
    {"L library-path", TAKES_JOINED_LIST, add_string, FIELD(link.folders), "-L FOLDER", "search for libraries"},
    {"shared", TAKES_NOTHING, set_true, FIELD(link.is_shared), "-shared", "write a shared library"},
    {"static", TAKES_NOTHING, set_true, FIELD(link.is_static), "-static", "use no shared libraries"},
    {"no-pie", TAKES_NOTHING, set_true, FIELD(link.no_pie), UNLISTED},
    {"pie", TAKES_NOTHING, set_false, FIELD(link.no_pie), UNLISTED},
    {"static-libstdc++", TAKES_NOTHING, set_true, FIELD(link.static_libstdcxx), UNLISTED},
    {"static-libgcc", TAKES_NOTHING, set_true, FIELD(link.static_libgcc), UNLISTED},
    {"nostartfiles", TAKES_NOTHING, set_true, FIELD(link.no_start_files), UNLISTED},
    {"nodefaultlibs", TAKES_NOTHING, set_true, FIELD(link.no_default_libraries), UNLISTED},
    {"Wl,", TAKES_SUFFIX, add_linker_list, 0, "-Wl,LIST", "options for the linker; also -Xlinker"},
    {"Xlinker linker-options", TAKES_VALUE, add_linker_list, 0, UNLISTED},
    {"u z T", TAKES_VALUE, add_linker_pair, 0, UNLISTED},
    {"rdynamic", TAKES_NOTHING, add_linker_flag, (size_t)"--export-dynamic", UNLISTED},
    {"s", TAKES_NOTHING, add_linker_flag, (size_t)"-s", UNLISTED},
    {"fuse-ld", TAKES_VALUE, set_string, FIELD(link.linker), "-fuse-ld=NAME", "mold, gold, bfd or lld"},
    {"ccbin compiler-bindir", TAKES_VALUE, set_string, FIELD(host_compiler), UNLISTED},

    HEADING("Diagnostics"),
    {"W", TAKES_SUFFIX, set_warning, 0, "-Wall, -W[no-]NAME, -Werror", "choose warnings, or make them errors"},
    {"w disable-warnings", TAKES_NOTHING, set_true, FIELD(diagnostics.no_warnings), "-w", "no warnings"},
    {"ferror-limit fmax-errors", TAKES_VALUE, set_number, FIELD(diagnostics.error_limit), "-ferror-limit=N", "stop after N errors (20); 0 for never"},
    {"fdiagnostics-color fcolor-diagnostics", TAKES_OPTIONAL_VALUE, set_color, COLOR_ALWAYS, "-fdiagnostics-color=WHEN", "auto, always or never"},
    {"fno-diagnostics-color fno-color-diagnostics", TAKES_NOTHING, set_color, COLOR_NEVER, UNLISTED},
    {"verify", TAKES_OPTIONAL_VALUE, set_verify, 0, "-verify[=PREFIX,...]", "compare diagnostics with the expected-error comments"},
    {"verify-ignore-unexpected", TAKES_OPTIONAL_VALUE, set_verify_ignored, 0, "-verify-ignore-unexpected[=KIND,...]", "allow other notes, warnings or errors"},

    HEADING("Information"),
    {"help h", TAKES_NOTHING, set_query, QUERY_HELP, "--help", "this text"},
    {"version V", TAKES_NOTHING, set_query, QUERY_VERSION, "--version", "the version"},
    {"v verbose", TAKES_NOTHING, set_true, FIELD(verbose), "-v", "show the folders searched and the linker's command"},
    {"ftime-report", TAKES_NOTHING, set_true, FIELD(time_report), "-ftime-report", "show where the time goes"},
    {"print-builtins", TAKES_OPTIONAL_VALUE, set_query, QUERY_BUILTINS, "--print-builtins[=NAME]", "list OpenCL's builtin functions"},
    {"print-toolkit-dir", TAKES_NOTHING, set_query, QUERY_TOOLKIT, "--print-toolkit-dir", "the folder with bin/nvcc, include and lib64"},
    {"list-gpu-arch arch-ls list-gpu-code code-ls", TAKES_NOTHING, set_query, QUERY_ARCHITECTURES, "--list-gpu-arch", "the GPU architectures known"},

    // Options that ask for what minicc always does, that only permit something, or that tune a tool it doesn't run.
    {"Xclang link m64 pipe ansi pedantic pedantic-errors extended-lambda expt-extended-lambda expt-relaxed-constexpr "
     "forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts allow-unsupported-compiler "
     "keep save-temps res-usage resource-usage src-in-ptx source-in-ptx restrict extra-device-vectorization dlto "
     "no-compress display-error-number err-no nodlink no-device-link no-host-device-move-forward "
     "fPIE fpie fno-pie fno-PIE fno-pic fno-PIC fno-plt finline finline-functions fno-inline "
     "fno-inline-functions fomit-frame-pointer fno-omit-frame-pointer funroll-loops funroll-all-loops fno-unroll-loops "
     "ffunction-sections fdata-sections fvisibility-inlines-hidden fno-math-errno fmath-errno fno-trapping-math "
     "ffinite-math-only fno-finite-math-only funsafe-math-optimizations fassociative-math freciprocal-math "
     "fno-signed-zeros fasynchronous-unwind-tables fno-asynchronous-unwind-tables funwind-tables fno-unwind-tables "
     "fno-semantic-interposition fopenmp-simd fno-openmp fcxx-exceptions fno-lto ffat-lto-objects fno-fat-lto-objects "
     "fno-stack-protector fno-gpu-rdc fshow-column fdiagnostics-show-option fno-ident mfma mf16c mbmi mbmi2 mpopcnt "
     "mlzcnt mmmx mssse3 maes mpclmul cl-mad-enable cl-no-signed-zeros cl-finite-math-only cl-opt-disable "
     "fstack-protector fstack-protector-strong fstack-protector-all fstack-clash-protection cl-strict-aliasing "
     "fno-gnu-unique fno-gnu-keywords fno-strict-enums fsized-deallocation fthreadsafe-statics fno-threadsafe-statics "
     "fno-optimize-sibling-calls fprefetch-loop-arrays fexpensive-optimizations fpeel-loops "
     "fuse-linker-plugin fno-diagnostics-show-caret fno-show-column gno-record-gcc-switches "
     "use-local-env objdir-as-tempdir noprof extensible-whole-program ewp "
     "cl-kernel-arg-info cl-uniform-work-group-size cl-fp32-correctly-rounded-divide-sqrt",
     TAKES_NOTHING, ignore_option, 0, UNLISTED},
    {"code gpu-code cudart cudadevrt machine t threads split-compile keep-dir Xcudafe Xnvlink nvlink-options Xfatbin "
     "Xcicc Xarchive diag-suppress diag-warn diag-error dopt compress-mode static-global-template-stub "
     "device-entity-has-hidden-visibility mtune mcpu mfpmath mcmodel fmessage-length ffp-contract ftemplate-depth "
     "fexcess-precision finline-limit fconstexpr-steps fconstexpr-ops-limit fabi-version param target-dir "
     "ftemplate-backtrace-limit fconstexpr-depth frandom-seed",
     TAKES_VALUE, ignore_option, 0, UNLISTED},
    {"fcf-protection msse mavx mno-sse mno-avx flto ftree- fno-tree-", TAKES_SUFFIX, ignore_option, 0, UNLISTED},

    {"m32 cubin optix-ir ltoir cuda run dryrun nostdlib ffreestanding fshort-enums fshort-wchar fpack-struct "
     "coverage pg trigraphs MG",
     TAKES_OPTIONAL_VALUE, refuse_option, 0, UNLISTED},
    {NULL, TAKES_NOTHING, NULL, 0, UNLISTED},
};
// clang-format on
