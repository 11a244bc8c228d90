// The untyped syntax tree. It holds one expression, one declarator or the head of one statement or
// declaration at a time: bodies stay token ranges, which sema has parsed when it needs them.
#pragma once

#include "frontend/source/source.h"

typedef struct SyntaxExpr SyntaxExpr;
typedef struct SyntaxType SyntaxType;
typedef struct SyntaxName SyntaxName;
typedef LIST(SyntaxExpr *) SyntaxList;

// An identifier that a pack expansion would expand if it named a pack: one in the pattern, not after `.`,
// `->` or `::`, and not inside a nested expansion, a fold or `sizeof...`.
typedef struct Mention {
    const Token *token;
    bool is_body; // the `{` of a lambda or a statement expression, whose packs the binding pass finds
} Mention;
typedef LIST(Mention) MentionList;

// GNU and C++11 attributes. Also `alignas(x)` as "aligned", an asm label as "asm", `_Noreturn` as
// "noreturn", `__noinline__` as "noinline", OpenCL's `kernel` as "global" and `explicit(x)` as "explicit()".
typedef struct SyntaxAttribute {
    Identifier *name; // without its namespace and its surrounding underscores
    const Token *token;
    TokenRange arguments; // between the parentheses; `begin` is null without them
    struct SyntaxAttribute *next;
    bool is_dependent; // sema's note that it waits for the arguments of its template
} SyntaxAttribute;

typedef enum SMALL SyntaxNameKind {
    NAME_PLAIN,      // `identifier`; operators are spelt "operator+", "operator new[]", `operator""_x`
    NAME_ROOT,       // the leading `::`, as a qualifier
    NAME_DECLTYPE,   // `decltype(operand)`, as a qualifier
    NAME_DESTRUCTOR, // `~destroyed`
    NAME_CONVERSION, // `operator type`
} SyntaxNameKind;

struct SyntaxName {
    SyntaxNameKind kind;
    bool has_arguments;
    bool is_inline;             // a part of `namespace a::inline b`
    uint8_t meaning_dependence; // goes with `meaning`
    const Token *token;         // the first of this last part
    TokenRange range;           // with the qualifiers and the arguments
    SyntaxName *qualifier;
    Identifier *identifier;
    SyntaxList arguments;
    union {
        SyntaxExpr *operand;
        SyntaxName *destroyed; // a PLAIN or DECLTYPE name, which is not looked up by the parser
        SyntaxType *type;
    };
    // Sema's note of what this qualifier meant when the parser asked, good while the scope is the same.
    void *meaning;
    void *meaning_scope;
};

// One bit for each keyword. The qualifiers have the values of sema's Qualifier.
typedef enum Specifier {
    SPECIFIER_CONST = 1 << 0,
    SPECIFIER_VOLATILE = 1 << 1,
    SPECIFIER_RESTRICT = 1 << 2,
    SPECIFIER_ATOMIC = 1 << 3,
    SPECIFIER_GLOBAL = 1 << 4,
    SPECIFIER_LOCAL = 1 << 5,
    SPECIFIER_CONSTANT = 1 << 6,
    SPECIFIER_GENERIC = 1 << 7,
    SPECIFIER_PRIVATE = 1 << 8,
    SPECIFIER_QUALIFIERS = (1 << 9) - 1,
    SPECIFIER_TYPEDEF = 1 << 9,
    SPECIFIER_EXTERN = 1 << 10,
    SPECIFIER_STATIC = 1 << 11,
    SPECIFIER_REGISTER = 1 << 12,
    SPECIFIER_THREAD_LOCAL = 1 << 13,
    SPECIFIER_MUTABLE = 1 << 14,
    SPECIFIER_INLINE = 1 << 15,
    SPECIFIER_VIRTUAL = 1 << 16,
    SPECIFIER_EXPLICIT = 1 << 17,
    SPECIFIER_FRIEND = 1 << 18,
    SPECIFIER_CONSTEXPR = 1 << 19,
    SPECIFIER_READ_ONLY = 1 << 20,
    SPECIFIER_WRITE_ONLY = 1 << 21,
    SPECIFIER_READ_WRITE = 1 << 22,
    SPECIFIER_CONSTEVAL = 1 << 23,
    SPECIFIER_CONSTINIT = 1 << 24,
} Specifier;

typedef enum SMALL SyntaxTypeKind {
    SPECIFIED_NOTHING, // a constructor, a destructor, a conversion, a deduction guide, or C's implicit int
    SPECIFIED_BASIC,   // `basic` and its modifiers, in a combination that the parser has checked
    SPECIFIED_NAME,    // `name`, with or without `typename`; may be a template without arguments
    SPECIFIED_TAG,     // `tag`
    SPECIFIED_AUTO,    // also `__auto_type`; `name` is the concept before it, or null
    SPECIFIED_DECLTYPE_AUTO, // likewise
    SPECIFIED_DECLTYPE,      // of `operand`
    SPECIFIED_TYPEOF,     // of `operand`, which may be a SYNTAX_TYPE; `_Atomic(T)` is this and the qualifier
    SPECIFIED_UNDERLYING, // `__underlying_type(operand)`
} SyntaxTypeKind;

typedef struct SyntaxTag {
    const Token *keyword;        // struct, class, union or enum
    SyntaxName *name;            // or null
    SyntaxAttribute *attributes; // after the keyword, and GNU ones right after the body
    bool is_final;
    bool is_scoped;         // enum class
    SyntaxType *underlying; // of an enum, or null
    const Token *bases;     // the first token after the colon, or null
    const Token *body;      // the `{`, or null
} SyntaxTag;

typedef struct SyntaxSpecifiers {
    const Token *token; // the first
    uint32_t flags;     // Specifiers
    SyntaxTypeKind kind;
    TokenKind basic; // the keyword; TOKEN_INT if there are only modifiers, TOKEN_DOUBLE for a lone _Complex
    uint8_t long_count;
    bool is_short;
    bool is_signed;
    bool is_unsigned;
    bool is_complex;
    bool has_typename;
    union {
        SyntaxName *name;
        SyntaxTag *tag;
        SyntaxExpr *operand;
    };
    SyntaxAttribute *attributes; // before and among the specifiers
} SyntaxSpecifiers;

typedef enum SMALL DerivationKind {
    DERIVE_POINTER,
    DERIVE_LVALUE_REFERENCE,
    DERIVE_RVALUE_REFERENCE,
    DERIVE_MEMBER_POINTER,
    DERIVE_ARRAY,
    DERIVE_FUNCTION,
} DerivationKind;

typedef enum SMALL ExceptionSpecification {
    EXCEPTIONS_UNSAID,
    EXCEPTIONS_NONE,        // `noexcept` or `throw()`
    EXCEPTIONS_SOME,        // `throw(types)`
    EXCEPTIONS_CONDITIONAL, // `noexcept(...)`
} ExceptionSpecification;

typedef LIST(struct SyntaxParameter *) SyntaxParameterList;

// One step from a type to a derived one.
typedef struct SyntaxDerivation {
    DerivationKind kind;
    const Token *token;
    uint32_t qualifiers;            // after `*`, inside `[]`, or after a function's parameters
    SyntaxName *owner;              // the class of a member pointer
    SyntaxExpr *length;             // of an array; null for `[]` and `[*]`
    SyntaxParameterList parameters; // `(void)` is one parameter
    bool is_variadic;
    bool is_identifier_list; // C's `f(a, b)` and `f()`; the parameters have names only
    TokenKind reference;     // TOKEN_AMPERSAND, TOKEN_AND or 0
    ExceptionSpecification exceptions;
    const Token *thrown_types;
    const Token *noexcept_operand; // its first token
    SyntaxExpr *noexcept_syntax;   // null in a named declarator, where it may have to wait for its class
    SyntaxType *trailing_result;
    SyntaxExpr *constraint; // the trailing requires-clause, or null
    struct SyntaxDerivation *next;
} SyntaxDerivation;

typedef struct SyntaxDeclarator {
    const Token *token; // the name's last part, or where it would be
    SyntaxName *name;   // or null
    // In the order in which they apply to the specifiers' type: `int *a[3]` has the pointer, then the array.
    SyntaxDerivation *derivations;
    SyntaxAttribute *attributes; // anywhere in or after it
    bool is_pack;
    bool is_override;
    bool is_final;
    bool is_cut_short;            // parsing stopped after the name, because its qualifier is dependent
    LIST(const Token *) bindings; // of a structured binding
} SyntaxDeclarator;

struct SyntaxType {
    SyntaxSpecifiers specifiers;
    SyntaxDeclarator declarator;
    TokenRange range;
};

// In `f(T...)`, `is_pack` is set; sema takes it as a C ellipsis if T mentions no pack.
typedef struct SyntaxParameter {
    SyntaxType type;
    MentionList mentions;       // if it is a pack
    const Token *default_value; // its first token, or null; it is not parsed
} SyntaxParameter;

typedef enum SMALL SyntaxExprKind {
    SYNTAX_ERROR,   // already reported
    SYNTAX_LITERAL, // `token`: a number, a character, true, false, nullptr, __null; strings fill `range`
    SYNTAX_NAME,    // `name`
    SYNTAX_THIS,
    SYNTAX_TYPE,        // `type`, where either a type or an expression may stand
    SYNTAX_PARENTHESES, // around `left`
    // `op` and `left`: & * + - ~ ! ++ -- __real__ __imag__; sizeof, alignof, vec_step and typeid, whose
    // operand may be a SYNTAX_TYPE; noexcept; co_await; co_yield; throw, whose operand may be null.
    SYNTAX_PREFIX,
    SYNTAX_POSTFIX,     // `left` and `op`, ++ or --
    SYNTAX_BINARY,      // also assignments, the comma, `.*`, `->*`, and `[` for a subscript
    SYNTAX_CONDITIONAL, // `condition ? left : right`; `left` is null in GNU's `?:`
    SYNTAX_CALL,        // `left(arguments)`
    SYNTAX_LAUNCH,      // `left<<<placement>>>(arguments)`
    SYNTAX_MEMBER,      // `left.name` or `left->name`, as `op` says
    // `(type)left` if `op` is `(`, where `left` is BRACES for a compound literal; else `op` is the keyword of
    // a named cast, or of __builtin_va_arg, __builtin_bit_cast or __builtin_convertvector. OpenCL's vector
    // literal is this too, with its elements in PARENTHESES, joined by the comma operator.
    SYNTAX_CAST,
    SYNTAX_CONSTRUCTION, // `type(arguments)`; for `type{...}`, `left` is the BRACES instead
    SYNTAX_BRACES,       // `{arguments}`
    SYNTAX_DESIGNATED,   // `designator = left`, inside braces
    SYNTAX_EXPANSION,    // `left...`, with `mentions`
    SYNTAX_FOLD,         // `(left op ... op right)`, one of which may be null, with `mentions` for both
    SYNTAX_PACK_SIZE,    // `sizeof...(name)`
    // `new (placement) type`, then `(arguments)` if `op` is `(`, or the BRACES `left` if it is `{`.
    SYNTAX_NEW,
    SYNTAX_DELETE,        // of `left`
    SYNTAX_LAMBDA,        // `lambda`
    SYNTAX_STATEMENTS,    // `({...})`; `token` is the brace
    SYNTAX_LABEL_ADDRESS, // `&&token`
    SYNTAX_GENERIC,       // on `left`; `arguments` are pairs: a SYNTAX_TYPE or null for default, then a value
    SYNTAX_OFFSETOF,      // in `type`, of `designator`
    SYNTAX_TRAIT,         // the builtin `token` applied to `arguments`, which are types and their expansions
    SYNTAX_REQUIRES,      // `requirements`
} SyntaxExprKind;

// `.field`, `[index]` or `[index ... last]`.
typedef struct SyntaxDesignator {
    const Token *token; // the field's name, or the bracket
    SyntaxExpr *index;
    SyntaxExpr *last;
    struct SyntaxDesignator *next;
} SyntaxDesignator;

typedef enum ParameterKind { PARAMETER_TYPE, PARAMETER_VALUE, PARAMETER_TEMPLATE } ParameterKind;

typedef struct SyntaxTemplateParameter {
    ParameterKind kind;
    bool is_pack;
    const Token *token;
    Identifier *name; // or null
    union {
        SyntaxType *type;       // of a value
        SyntaxName *constraint; // of a type: its concept, or null
        const Token *head;      // of a template: the first of its own parameters, which are skipped
    };
    SyntaxExpr *default_value; // a template argument, or null
} SyntaxTemplateParameter;

typedef struct SyntaxCapture {
    const Token *token; // the name, or `this`
    bool by_reference;  // `&x`, and `this` without a star
    bool is_pack;
    SyntaxExpr *initializer; // or null; an EXPANSION for a pack
} SyntaxCapture;

typedef struct SyntaxLambda {
    TokenKind default_capture; // TOKEN_ASSIGN, TOKEN_AMPERSAND or 0
    uint32_t specifiers;       // mutable, constexpr and consteval
    LIST(SyntaxCapture) captures;
    LIST(SyntaxTemplateParameter) parameters;
    SyntaxExpr *constraint;      // after those, or null
    SyntaxDerivation *function;  // never null
    SyntaxAttribute *attributes; // before or after the parameters
    const Token *body;
} SyntaxLambda;

// `value;`, `{ value } noexcept -> constraint;` or `requires value;`. For `typename name;` it is a TYPE.
typedef struct SyntaxRequirement {
    SyntaxExpr *value;
    SyntaxName *constraint;
    bool is_noexcept;
    bool is_nested;
} SyntaxRequirement;

typedef struct SyntaxRequirements {
    SyntaxDerivation *function; // holds the parameters; never null
    LIST(SyntaxRequirement) items;
} SyntaxRequirements;

struct SyntaxExpr {
    SyntaxExprKind kind;
    TokenKind op;
    bool is_global;     // ::new, ::delete
    bool is_array;      // delete[]
    const Token *token; // where a diagnostic points: the operator, the name, the opening bracket
    TokenRange range;   // all of it; a `>>` that it half takes is left out
    SyntaxExpr *left;
    SyntaxExpr *right;
    SyntaxType *type;
    SyntaxList arguments;
    union {
        SyntaxName *name;
        SyntaxExpr *condition;
        SyntaxList placement;
        MentionList mentions;
        SyntaxDesignator *designator;
        SyntaxLambda *lambda;
        SyntaxRequirements *requirements;
    };
};

typedef enum InitializerKind {
    INITIALIZER_NONE,
    INITIALIZER_EQUALS, // one argument, which may be BRACES
    INITIALIZER_PARENTHESES,
    INITIALIZER_BRACES, // one argument, the BRACES
} InitializerKind;

typedef struct SyntaxInitializer {
    InitializerKind kind;
    SyntaxList arguments;
} SyntaxInitializer;

// A base specifier, a constructor's member initialiser, or one name of a using-declaration.
typedef struct SyntaxListedName {
    SyntaxName *name; // may be a lone DECLTYPE; null after an error
    TokenKind access; // of a base, or 0
    bool is_virtual;
    bool has_typename;
    SyntaxInitializer initializer;
    bool is_pack;
    MentionList mentions;
} SyntaxListedName;

typedef struct SyntaxEnumerator {
    const Token *token; // null after an error
    SyntaxAttribute *attributes;
    SyntaxExpr *value; // or null
} SyntaxEnumerator;

// The comments say how much has been consumed; "whole" includes the semicolon or the closing brace.
typedef enum SyntaxDeclarationKind {
    DECLARATION_EMPTY,     // whole; also after an error, which has been skipped
    DECLARATION_SIMPLE,    // the `specifiers`; declarators follow
    DECLARATION_NAMESPACE, // whole: `name` (null, or qualified for a::b), `is_inline`, `attributes`, `body`
    DECLARATION_NAMESPACE_ALIAS, // whole: `token` = `name`
    DECLARATION_USING_NAMESPACE, // whole: `name`
    DECLARATION_USING,           // whole: `names`
    DECLARATION_USING_ENUM,      // whole: `name`
    DECLARATION_CONCEPT,         // whole: `token` = `condition`
    DECLARATION_ALIAS,           // `using token attributes =`; the type follows
    DECLARATION_STATIC_ASSERT,   // whole: `condition`, and `text` or an empty range
    DECLARATION_LINKAGE,         // `extern text`, and whole if there is a `body`
    DECLARATION_TEMPLATE,        // `template <`
    DECLARATION_INSTANTIATION,   // `template`, after `extern` if `is_extern`
    DECLARATION_ACCESS,          // `token :`
    DECLARATION_ASM,             // whole: `text`
} SyntaxDeclarationKind;

typedef struct SyntaxDeclaration {
    SyntaxDeclarationKind kind;
    const Token *token; // the first, unless said otherwise
    SyntaxSpecifiers specifiers;
    SyntaxName *name;
    LIST(SyntaxListedName) names;
    SyntaxAttribute *attributes;
    SyntaxExpr *condition;
    TokenRange text;
    const Token *body; // the `{`
    bool is_inline;
    bool is_extern;
} SyntaxDeclaration;
