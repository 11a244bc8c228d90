// Lambdas that cross from host code to a device.
#include "sema/cuda/state.h"
#include "sema/declaration/declaration.h"

// The two sides may see different lambdas, so the count is only of those made from the same tokens, as by a
// pack expansion.
void cuda_number_closure(Sema *sema, Decl *closure, const Token *body) {
    assign_discriminator(sema, closure, body);
    closure->discriminator += location_fingerprint(sema->unit, closure->location) >> 1;
}

void cuda_check_capture(Sema *sema, Decl *closure, const Capture *capture) {
    const Decl *enclosing = closure->parent;
    if (!on_device_side(sema) || !capture->by_reference || enclosing->kind != DECL_FUNCTION ||
        enclosing->function->target != TARGET_HOST)
        return;
    if (!capture->variable) {
        defer_warning_in(sema, closure, capture->location,
                         "capture host side class data member by this pointer in device or host device "
                         "lambda function may result in "
                         "invalid memory access if this pointer is not accessible on device side");
        defer_note(sema, capture->location, "'[*this]' captures a copy of the object");
        return;
    }
    defer_error_in(
        sema, closure, capture->location,
        sema_format(sema, "capture host variable '%D' by reference in device or host device lambda function",
                    capture->variable));
    defer_note(sema, capture->variable->location,
               "the device can't reach the host's stack; capture a copy instead");
}
