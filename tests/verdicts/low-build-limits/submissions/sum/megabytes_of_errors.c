// expect: CE
// says: the first error
// says: [… cut]
#error the first error
#define TEN(x) x x x x x x x x x x
#define LONG TEN(TEN("0123456789"))
TEN(TEN(TEN(_Static_assert(0, LONG LONG);)))
