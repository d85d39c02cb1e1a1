# expect: RTE
# says: ModuleNotFoundError
import no_such_module

print(no_such_module.answer)
