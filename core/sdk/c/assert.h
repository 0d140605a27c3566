#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) \
    ((condition) ? (void)0 : __microcade_fail("this assertion is false: " #condition))
#endif

#define static_assert _Static_assert
