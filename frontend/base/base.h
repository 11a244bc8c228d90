// What any program needs: memory by lifetime, lists, maps, hashes and text.
#pragma once

#include "frontend/base/arena.h"
#include "frontend/base/hash.h"
#include "frontend/base/map.h"
#include "frontend/base/text.h"
#include "frontend/base/unicode.h"
#include "frontend/base/version.h"
