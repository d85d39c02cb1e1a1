# expect: AC
# A common opening in contest programs.
import resource

hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
resource.setrlimit(resource.RLIMIT_STACK, (hard, hard))
print(input())
