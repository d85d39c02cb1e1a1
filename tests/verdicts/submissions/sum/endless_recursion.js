// expect: MLE or RTE
const down = () => down() + 1;
down();
