// judge: function
// expect: CE
// says: mistyped.c:6:
int main(void) { return 0; }
char *solve(const char *src) {
    return no_such_name;
}
