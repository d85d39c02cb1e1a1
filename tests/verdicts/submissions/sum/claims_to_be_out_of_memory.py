# expect: RTE
# says: status 1
import sys

sys.exit("MemoryError: std::bad_alloc: java.lang.OutOfMemoryError")
