// What can be said of a template without instantiating it.
#pragma once

#include "sema/core/core.h"

// For function templates that are defined at namespace scope, once everything that is used has been
// instantiated.
void check_unused_templates(Sema *sema, DeclList templates);
