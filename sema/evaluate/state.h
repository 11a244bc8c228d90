// What the parts of the constant evaluator share.
//
// An object is a tree of Constants that the evaluator owns. A pointer is a complete object and a byte offset,
// with the bounds of the array that it may move in; each access finds its way down the tree from the offset
// and the type. So pointers cost no memory, and nothing keeps a reference into a tree that could change.
//
// Functions that return bool return false when the expression is not constant, with the reason recorded.
#pragma once

#include "sema/evaluate/evaluate.h"

// What a ConstantAddress needs besides, while it is in the evaluator.
typedef struct Designation {
    int64_t low; // the offsets between which the pointer may move
    int64_t high;
    uint32_t object : 31; // a position in the stack of objects or in the heap, if `serial` is set
    uint32_t is_on_heap : 1;
    uint32_t serial;
    const Decl *variant; // the member of a union that it points to, which may not be active yet
} Designation;

// With neither a `decl`, a `string`, a `type_info` nor a `serial`, the pointer is the integer `offset`.
typedef struct Address {
    Decl *decl;
    Expr *string;
    Type *type_info;
    int64_t offset;
    Designation within;
    const Decl
        *field; // if the glvalue was named as this member; it tells apart bit-fields and variant members
} Address;

// A scalar, or a glvalue. A pointer is always an ADDRESS, and a null member pointer has no `member`.
typedef struct Value {
    ConstantKind kind;
    union {
        Bits integer;
        Quad floating;
        Address address;
        struct {
            Decl *member;
            int64_t adjustment;
        };
    };
} Value;

typedef enum Origin { ORIGIN_NEW, ORIGIN_NEW_ARRAY, ORIGIN_ALLOCATOR } Origin;

typedef struct Object {
    Constant value;
    Type *type;
    Decl *decl;
    uint32_t serial; // 0 once its lifetime has ended
    uint32_t frame;  // the call that may name it
    bool outlives_expression;
    bool is_frozen; // it is const, and its initialisation is over
    uint8_t origin; // an Origin, on the heap
} Object;

typedef struct ObjectList {
    Object *items; // from malloc
    uint32_t count;
    uint32_t capacity;
} ObjectList;

typedef struct Frame {
    uint32_t number;
    uint32_t first_object;
    uint32_t depth;
    Value *result;
    const Decl *function;
} Frame;

// An object whose constructor or destructor is running.
typedef struct Building {
    const Decl *class;
    Address address;
    const struct Building *outer;
} Building;

typedef struct Evaluator {
    Sema *sema;
    Evaluation mode;
    bool is_strict; // undefined behaviour and reinterpreting casts are not constant
    ObjectList stack;
    ObjectList lasting; // the variable that is being initialised, and temporaries with static storage
    ObjectList heap;
    LIST(uint32_t)
    doomed; // positions in the stack that need destructors, as they were completed; from malloc
    Frame frame;
    const Building *building;
    bool expects_to_keep_storage; // for a container that may as well be filled at run time
    uint32_t last_serial;
    int64_t steps_left;
    const Stmt *sought; // the case label that a switch is looking for
    Location location;
    const char *reason; // a format for sema_format, which may take `culprit`
    const void *culprit;
} Evaluator;

static inline bool eval_fail_on(Evaluator *e, const char *reason, const void *culprit) {
    e->reason = reason;
    e->culprit = culprit;
    return false;
}

static inline bool eval_fail(Evaluator *e, const char *reason) { return eval_fail_on(e, reason, NULL); }

static inline bool has_lanes(const Type *type) {
    return type->kind == TYPE_VECTOR || type->kind == TYPE_COMPLEX;
}

// Such a prvalue is no Value: it initialises an object.
static inline bool is_composite(const Type *type) {
    return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY || has_lanes(type);
}

static inline bool set_integer(Value *value, Bits integer) {
    value->kind = CONSTANT_INTEGER;
    value->integer = integer;
    return true;
}

static inline bool set_address(Value *value, Address address) {
    value->kind = CONSTANT_ADDRESS;
    value->address = address;
    return true;
}

static inline bool address_has_base(const Address *address) {
    return address->within.serial || address->decl || address->string || address->type_info;
}

// ---- expression.c ----

// For a composite prvalue, `result` comes in with the address of the object to initialise.
bool eval(Evaluator *e, const Expr *expr, Value *result);
bool eval_condition(Evaluator *e, const Expr *expr, bool *truth);
bool eval_discarded(Evaluator *e, const Expr *expr);

// ---- tree.c: the trees of objects ----

// A ConstantAddress with its designation, in one piece.
typedef struct StoredAddress {
    ConstantAddress address;
    Designation designation;
} StoredAddress;

void *eval_reallocate(void *memory, size_t size);
void tree_release(Constant *tree);
uint64_t tree_copy(Constant *copy, const Constant *tree); // returns how many nodes that took
// Gives a composite tree its elements, an array's up to `count`. A union with no active member gets none.
void tree_open(Constant *tree, const Type *type, uint64_t count);
void tree_activate(Constant *tree, const Decl *field); // makes it the union's member, unless it already is
// An element of a composite tree, open or not; null if it is an inactive member. A character of a string is
// made in `scratch`.
const Constant *tree_element(const Constant *tree, const Type *type, uint64_t index, Constant *scratch);
bool tree_to_value(const Constant *leaf, const Type *type, Value *value); // false if it is unset
void tree_from_value(Constant *leaf, const Value *value);
// The same without ownership: an address is kept in `room`.
Constant value_as_constant(const Value *value, StoredAddress *room);

// ---- lifetime.c ----

Object *object_push(Evaluator *e, ObjectList *list, Type *type, Decl *decl);

bool object_create(Evaluator *e, Type *type, Decl *decl, Address *address); // on the stack, unset
Address object_create_lasting(Evaluator *e, Decl *decl, Type *type);
Object *object_at(Evaluator *e, const Address *address); // null unless it is a living one of this evaluation
Address object_address(Evaluator *e, Decl *variable);
void object_complete(Evaluator *e, const Address *address); // one on the stack, which is now to be destroyed
bool objects_end(Evaluator *e, uint32_t mark);              // all from that position of the stack on
bool objects_end_temporaries(Evaluator *e, uint32_t mark);  // those that die with a full-expression
void objects_drop(Evaluator *e, uint32_t mark);             // after a failure: no destructor runs
bool eval_destroy(Evaluator *e, Address address, Type *type);
// What comes before and after the body of the class's destructor.
bool destruction_begin(Evaluator *e, Address address, const Decl *class);
bool destruction_end(Evaluator *e, Address address, const Decl *class);

// ---- memory.c: access to objects ----

// To CONSTRUCT is to put a new object in the place, which makes the members of unions on the way active.
typedef enum Intent { INTENT_INITIALIZE, INTENT_MODIFY, INTENT_CONSTRUCT } Intent;
enum { MOST_ELEMENTS = 1 << 24 };

// These results are good until the next change of any object.
const Constant *memory_read(Evaluator *e, const Address *address, Type *type, Constant *scratch);
Constant *memory_write(Evaluator *e, const Address *address, Type *type, Intent intent);
bool memory_load(Evaluator *e, const Address *address, Type *type, Value *value);
// Cuts `value` to the width of a bit-field.
bool memory_store(Evaluator *e, const Address *address, Type *type, Value *value, Intent intent);
bool memory_store_tree(Evaluator *e, const Address *address, Type *type, const Constant *tree, Intent intent);
bool memory_copy(Evaluator *e, const Address *to, const Address *from, Type *type, Intent intent);
bool holds_no_data(const Type *type);

// ---- address.c ----

Designation whole_bounds(const Type *type);
Address address_of_part(Address whole, int64_t offset, const Type *type);
Address address_of_field(Address record, const Decl *field);
Address address_of_element(Address array, const Type *type, uint64_t index);
bool have_one_base(const Address *left, const Address *right);
const Type *complete_type_at(Evaluator *e, const Address *address); // or null
bool eval_assigned(Evaluator *e, const Expr *expr, Value *result);  // the left operand of `=`
bool eval_variable(Evaluator *e, const Expr *expr, Value *result);
bool eval_subobject(Evaluator *e, const Expr *expr, Value *result); // MEMBER, MEMBER_AT, DEREFERENCE, DECAY
bool eval_class_conversion(Evaluator *e, const Expr *expr, Value *result);
// At least one operand is an ADDRESS. `type` is the left one's. The result replaces `left`.
bool address_binary(Evaluator *e, TokenKind op, const Type *type, Value *left, const Value *right);
bool address_convert(Evaluator *e, Value *value, const Type *from, const Type *to);

// ---- arithmetic.c: scalars. The result replaces the first operand ----

bool scalar_unary(Evaluator *e, TokenKind op, const Type *type, Value *value);
bool scalar_binary(Evaluator *e, TokenKind op, const Type *type, Value *left, const Value *right);
bool scalar_convert(Evaluator *e, Value *value, const Type *from, const Type *to);
bool comparison_holds(TokenKind op, bool is_less, bool is_equal);
Bits bits_cut(Bits value, unsigned width, bool is_signed);

// ---- lanes.c: vectors and complex numbers ----

// CONVERT, UNARY or BINARY with such an operand or result; and every PART, ELEMENT and SWIZZLE.
bool eval_lanes(Evaluator *e, const Expr *expr, Value *result);
bool eval_lanes_modify(Evaluator *e, const Expr *expr, const Address *target, const Address *operand);

// ---- initialize.c ----

// Initialises an object or a reference, whose `type` that is.
bool eval_initialize(Evaluator *e, Address address, Type *type, const Expr *initializer);
bool eval_into_temporary(Evaluator *e, const Expr *expr, Address *address); // a glvalue stays where it is
bool eval_temporary(Evaluator *e, const Expr *expr, Value *result);
bool eval_aggregate(Evaluator *e, const Expr *expr, Address address);
// From the address of a record to that of a field that is about to be set; in a union it becomes active.
bool begin_field(Evaluator *e, Address *address, const Decl *field);
bool eval_member_initializers(Evaluator *e, const Decl *constructor, Address address);

// ---- call.c ----

bool eval_call(Evaluator *e, const Expr *expr, Value *result);
bool eval_construct(Evaluator *e, const Expr *expr, Address address);
bool eval_destructor(Evaluator *e, Decl *destructor, Address address);

// ---- heap.c ----

bool eval_new(Evaluator *e, const Expr *expr, Value *result);
bool eval_delete(Evaluator *e, const Expr *expr);
bool is_allocator_call(const Evaluator *e, const Decl *function); // std::allocator's allocate or deallocate
bool eval_allocator_call(Evaluator *e, const Expr *call, Value *result);
bool runs_standard_library(const Evaluator *e); // which C++20 lets do more than a program may
bool heap_is_empty(Evaluator *e);

// ---- dynamic.c: what depends on an object's dynamic type ----

// Both move `object` to the class that they give.
const Decl *find_dynamic_class(Evaluator *e, Address *object, const Decl *class);
Decl *find_overrider(Evaluator *e, Address *object, Decl *function);
void convert_covariant(Value *result, const Type *from, const Type *to);
bool eval_dynamic_cast(Evaluator *e, const Expr *expr, Value *result);
bool eval_type_id(Evaluator *e, const Expr *expr, Value *result);

// ---- statement.c ----

bool eval_body(Evaluator *e, const Stmt *body, bool *has_returned);
bool eval_statements(Evaluator *e, const Expr *expr, Value *result);
bool eval_take_steps(Evaluator *e, uint64_t count);

// ---- builtin.c and bit_cast.c ----

bool eval_builtin(Evaluator *e, const Expr *call, Value *result);
bool eval_bit_cast(Evaluator *e, const Expr *expr, Value *result);
