// expect: CE
// says: main
int solve(void) { return 3; }
