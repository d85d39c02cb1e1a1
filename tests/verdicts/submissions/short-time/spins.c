// expect: TLE
// says: time limit
int main(void) {
    for (;;) {}
}
