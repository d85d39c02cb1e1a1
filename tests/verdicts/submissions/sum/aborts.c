// expect: RTE
// says: signal 6
#include <stdlib.h>

int main(void) { abort(); }
