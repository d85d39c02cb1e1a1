// expect: CE
// says: file size limit
char table[300'000'000] = {1};
int main(int count, char **) { return table[count]; }
