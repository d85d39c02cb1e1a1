# expect: MLE
my $size = 200_000_000;
print substr("3" x $size, -1), "\n";
