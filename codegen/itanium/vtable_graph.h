// The base subobjects of one object, which is what a vtable is laid out from.
#pragma once

#include "codegen/itanium/vtable_layout.h"

typedef struct Subobject Subobject;
typedef LIST(Subobject *) SubobjectList;

// Non-virtual bases that aren't dynamic are left out.
struct Subobject {
    const Decl *record;
    int64_t offset; // from the start of the graph's class
    bool is_virtual;
    Subobject *parent;  // the class that has it as a non-virtual base, or null
    Subobject *root;    // the last of its parents: a virtual base, or the whole object
    Subobject *primary; // a virtual one may lie elsewhere, having gone to another class
    SubobjectList bases;
    uint32_t entry; // its address point in the group, once that is laid out; or 0
};

typedef struct SubobjectGraph {
    Subobject *whole;
    SubobjectList preorder;
    SubobjectList postorder;
    Map virtual_bases; // from the class to its Subobject
} SubobjectGraph;

// A virtual function, as declared in one subobject.
typedef struct Method {
    const Subobject *owner;
    const Decl *function;
} Method;

// For `record` at `offset` in a complete object of the class `complete`, which may be itself.
SubobjectGraph subobject_graph(Arena *arena, const Decl *record, const Decl *complete, uint64_t offset);
// Whether one would override the other.
bool same_virtual_signature(const Decl *first, const Decl *second);
// The class's own virtual function with that signature, or null.
const Decl *declared_virtual(const Decl *record, const Decl *function);
Method final_overrider(const SubobjectGraph *graph, Method method);
