#include "counter.h"

int advance_other(int amount) { return advance_by(amount); }
