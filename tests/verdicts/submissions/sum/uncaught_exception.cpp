// expect: RTE
// says: signal 6
int main() { throw 1; }
