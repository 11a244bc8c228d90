#include "model.h"

namespace {

// The programming guide's "Technical Specifications per Compute Capability".
constexpr Model MODELS[] = {
    {75, 64 << 10, 1024, 16},   {80, 163 << 10, 2048, 32},  {86, 99 << 10, 1536, 16},
    {87, 163 << 10, 1536, 16},  {88, 99 << 10, 1536, 16},   {89, 99 << 10, 1536, 24},
    {90, 227 << 10, 2048, 32},  {100, 227 << 10, 2048, 32}, {103, 227 << 10, 2048, 32},
    {110, 227 << 10, 1536, 24}, {120, 99 << 10, 1536, 24},  {121, 99 << 10, 1536, 24}};

Model model_named(const std::string &name) {
    for (const Model &model : MODELS)
        if (name == std::to_string(model.architecture)) return model;
    unsupported("the architecture '" + name + "' in PTXSIM_ARCH");
}

std::vector<Model> choose_models() {
    std::vector<Model> models;
    const char *names = getenv("PTXSIM_ARCH"), *count = getenv("PTXSIM_DEVICES");
    for (const std::string &name : split(names && *names ? names : "90", ','))
        models.push_back(model_named(name));
    if (!count) return models;
    char *end;
    u64 number = strtoull(count, &end, 10);
    if (*end || end == count || number > 64) unsupported(format("PTXSIM_DEVICES=%s", count));
    models.resize(number, Model(models.at(models.size() - 1)));
    return models;
}

} // namespace

const std::vector<Model> &device_models() {
    static const auto &models = *new std::vector<Model>(choose_models());
    return models;
}

bool is_lucky() {
    static const bool value = getenv("PTXSIM_LUCKY");
    return value;
}

// The ISA's ".target": sm_90a runs on that one alone, and sm_100f on the rest of its family too.
bool Model::runs(const Unit &unit) const {
    if (unit.target_suffix == "a") return architecture == unit.target;
    return architecture >= unit.target &&
           (unit.target_suffix != "f" || architecture / 10 == unit.target / 10);
}
