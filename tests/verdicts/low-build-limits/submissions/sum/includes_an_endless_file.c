// expect: CE
// says: memory limit
#include "/dev/zero"
