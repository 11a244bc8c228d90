second_link
#if !__has_include_next(<chained.inc>)
last_link
#endif
