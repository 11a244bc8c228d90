// Places the bases and fields of a record, as the System V and Itanium ABIs say.
#pragma once

#include "sema/tree/decl.h"

// Needs the record's bases, fields, virtual functions, attributes and the flags above "Set by layout_record".
void layout_record(Arena *arena, const Dialect *dialect, Decl *record);
