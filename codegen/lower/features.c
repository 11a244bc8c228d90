// The features of the host's processor: those of the command line, and of the attribute `target`.
#include "codegen/lower/lower.h"

typedef struct Features {
    const char *list; // LLVM's
    FeatureSet set;
    Map of_attributes; // the Features for each string
} Features;

static const Features *features_for(Codegen *g, const Decl *function) {
    const Machine *machine = g->dialect->machine;
    if (!g->features) {
        char *list = LLVMGetTargetMachineFeatureString(g->settings.machine);
        g->features = arena_new(g->arena, Features);
        *g->features =
            (Features){.list = arena_format(g->arena, "%s", list), .set = features_of(machine, list)};
        LLVMDisposeMessage(list);
    }
    if (!has_own_features(function)) return g->features;
    const char *names = function->values->target, *unknown = NULL;
    Features *own = map_get(&g->features->of_attributes, names);
    if (own) return own;
    map_put(g->arena, &g->features->of_attributes, names, own = arena_new(g->arena, Features));
    own->list = arena_format(g->arena, "%s%s", g->features->list,
                             target_features(g->arena, machine, names, &unknown));
    own->list = features_completed(g->arena, machine, own->list + (*own->list == ','));
    own->set = features_of(machine, own->list);
    return own;
}

FeatureSet function_features(Codegen *g, const Decl *function) {
    return g->target->is_device ? 0 : features_for(g, function)->set;
}

void function_add_features(Codegen *g, const Decl *decl, LLVMValueRef function) {
    if (has_own_features(decl) && !g->target->is_device)
        ir_add_string_attribute(g, function, "target-features", features_for(g, decl)->list);
}

bool require_features(Codegen *g, FeatureSet needed, const char *user, Location location) {
    FeatureSet missing = needed & ~function_features(g, g->frame->decl);
    if (!missing) return true;
    const char *name = first_feature(g->arena, g->dialect->machine, missing);
    lowering_error(g, location,
                   "'%s' needs the processor feature '%s'; use -m%s or __attribute__((target(\"%s\")))", user,
                   name, name, name);
    return false;
}
