// expect: MLE or RTE
// The stack's limit is the memory limit, so either may be met first.
static int down(volatile int *above) {
    volatile int here = *above + 1;
    return down(&here) + here;
}

int main(void) {
    volatile int top = 0;
    return down(&top);
}
