#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// dense_flow fills the Mat flow with the motion from the grey Mat first to the
// grey Mat second. It returns NULL, or a message that the caller frees.
char *dense_flow(bool dis, void *first, void *second, void *flow);

#ifdef __cplusplus
}
#endif
