// expect: RTE
// says: signal 11
int *volatile nowhere;

int main(void) { *nowhere = 1; }
