// expect: CE
// says: time limit
// Each call stays under the compiler's own cap on steps. Together they take minutes.
constexpr int spin(int seed) {
    for (int i = 0; i < 500; i++)
        for (int j = 0; j < 1000; j++) {}
    return seed;
}
#define A static_assert(spin(__COUNTER__) >= 0);
#define B A A A A A A A A A A
#define C B B B B B B B B B B
C C C C C C C C C C
int main() {}
