first_link
#if __has_include_next(<chained.inc>)
#include_next <chained.inc>
#endif
