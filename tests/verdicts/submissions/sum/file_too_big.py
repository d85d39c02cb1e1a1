# expect: OLE
# says: file size limit
# Python ignores SIGXFSZ, and fails with an exception instead.
from pathlib import Path

Path("table").write_bytes(bytes(100 * 2**20))
print(3)
