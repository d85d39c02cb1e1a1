# expect: AC
# Under its own name, this file would import itself.
import random

print(random.randint(3, 3))
