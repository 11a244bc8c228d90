// An explicit instantiation whose symbol release 0.1.0 mangled otherwise than g++.
template <class T> auto size_of(T *value) -> decltype(new T{1}, 0) { return sizeof *value; }
template int size_of(long *);
