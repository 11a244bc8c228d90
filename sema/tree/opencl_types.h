// The types that OpenCL C adds to C, and their names.
#pragma once

#include "frontend/base/base.h"
#include "sema/tree/decl.h"

// What a generic type of the builtin table ranges over.
typedef enum OpenclElement {
    ELEMENT_CHAR,
    ELEMENT_UCHAR,
    ELEMENT_SHORT,
    ELEMENT_USHORT,
    ELEMENT_INT,
    ELEMENT_UINT,
    ELEMENT_LONG,
    ELEMENT_ULONG,
    ELEMENT_FLOAT,
    ELEMENT_DOUBLE,
    ELEMENT_HALF,
    ELEMENT_IMAGE_1D,
    ELEMENT_IMAGE_1D_BUFFER,
    ELEMENT_IMAGE_1D_ARRAY,
    ELEMENT_IMAGE_2D,
    ELEMENT_IMAGE_2D_ARRAY,
    ELEMENT_IMAGE_2D_DEPTH,
    ELEMENT_IMAGE_2D_ARRAY_DEPTH,
    ELEMENT_IMAGE_3D,
    ELEMENT_COUNT,
    NUMERIC_ELEMENT_COUNT = ELEMENT_IMAGE_1D,
} OpenclElement;

typedef enum ImageAccess {
    IMAGE_READ_ONLY,
    IMAGE_WRITE_ONLY,
    IMAGE_READ_WRITE,
    IMAGE_ACCESS_COUNT
} ImageAccess;

typedef struct ImageShape {
    int dimensions;
    bool is_array;
    bool is_depth;
} ImageShape;

// These are enums, so that integer constants initialise them.
typedef enum OpaqueKind {
    OPAQUE_SAMPLER,
    OPAQUE_EVENT,
    OPAQUE_MEMORY_ORDER,
    OPAQUE_MEMORY_SCOPE,
    OPAQUE_LOCAL_OFFSET, // what a kernel receives for a `local` pointer: an offset in dynamic shared memory
    OPAQUE_COUNT,
} OpaqueKind;

// The values of opencl_implicit.h. A memory_order is a MemoryOrder.
enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2 };
enum { SCOPE_OF_WORK_GROUP = 1, SCOPE_OF_DEVICE, SCOPE_OF_ALL_DEVICES, SCOPE_OF_SUB_GROUP };

typedef struct OpenclTypes {
    Unit *unit;
    TypeTable *table;
    Decl *parent; // of the enums
    Type *opaque[OPAQUE_COUNT];
} OpenclTypes;

const char *opencl_element_name(OpenclElement element);
Type *opencl_numeric_type(OpenclTypes *types, OpenclElement element, int width); // a scalar if `width` is 1
Type *opencl_image_type(OpenclTypes *types, OpenclElement element, ImageAccess access);
Type *opencl_opaque_type(OpenclTypes *types, OpaqueKind kind);
Type *opencl_named_type(OpenclTypes *types, const char *name); // null if the language has none such

bool opencl_is_opaque(const Type *type, OpaqueKind kind);
static inline bool opencl_is_local_offset(const Type *type) {
    return opencl_is_opaque(type, OPAQUE_LOCAL_OFFSET);
}
static inline bool opencl_is_image(const Type *type) { return type->kind == TYPE_HANDLE; }
OpenclElement opencl_image_element(const Type *image);
static inline ImageAccess opencl_image_access(const Type *image) {
    return (ImageAccess)(image->count % IMAGE_ACCESS_COUNT);
}
ImageShape opencl_image_shape(OpenclElement image);

// A Qualifier, or 0 for private. An array is where its elements are.
static inline unsigned opencl_space(const Type *type) {
    return type->qualifiers & QUALIFIER_SPACES & ~QUALIFIER_PRIVATE;
}
const char *opencl_space_name(unsigned space);
// As OpenCL spells a type that a builtin takes or returns.
void opencl_print_type(Text *text, const Type *type);
