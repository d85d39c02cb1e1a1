// expect: CE
// says: syntax_error.c
int main(void) { return 0 }
